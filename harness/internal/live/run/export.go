package run

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/hookdiff/hookdiff/harness/internal/base/outdir"
)

// exportLogs copies the raw logs into the run's folder, masked. They are masked last, when every secret is known.
func (x *Session) exportLogs() error {
	entries, err := os.ReadDir(x.space.LogDir())
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if err := x.exportLog(entry.Name()); err != nil {
			return fmt.Errorf("saving the logs: %w", err)
		}
	}
	return nil
}

func (x *Session) exportLog(name string) error {
	source, err := os.Open(filepath.Join(x.space.LogDir(), name))
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := outdir.ContinueLog(x.setup.LogsOut, path.Join(outdir.LogDir, name))
	if err != nil {
		return err
	}
	if err := errors.Join(copyMasked(target, source, x.mask), target.Close()); err != nil {
		// The reports need the room more than a cut-off log does.
		return errors.Join(err, os.Remove(target.Name()))
	}
	return nil
}

// copyMasked masks entry by entry. klog goes on with an entry in lines that start with a tab.
func copyMasked(to io.Writer, from io.Reader, mask func(string) string) error {
	reader, writer := bufio.NewReader(from), bufio.NewWriter(to)
	var entry strings.Builder
	for {
		line, err := reader.ReadString('\n')
		entry.WriteString(line)
		if next, _ := reader.Peek(1); string(next) == "\t" {
			continue
		}
		// A write error stays with the writer, and Flush returns it.
		_, _ = writer.WriteString(mask(entry.String()))
		entry.Reset()
		if errors.Is(err, io.EOF) {
			return writer.Flush()
		} else if err != nil {
			return err
		}
	}
}
