package trace

import (
	"bytes"
	"encoding/json"
)

// UnderStandIn gives a cell with a made-up release the one that its scenario's objects are listed for, as the cells of a check have.
func (c Cell) UnderStandIn() (renamed Cell) {
	if c.Namer().Generated == "" {
		return c
	}
	// A cell is plain data, and a made-up name is letters, digits and dashes, so neither call can fail.
	text, _ := json.Marshal(c)
	_ = json.Unmarshal(bytes.ReplaceAll(text, []byte(c.Release), []byte(ReleaseName(0))), &renamed)
	return renamed
}
