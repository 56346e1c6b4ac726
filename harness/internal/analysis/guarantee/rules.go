package guarantee

import "slices"

// general names the breaches of which one is a special case. Accepting their rule accepts it too.
var general = map[Breach][]Breach{
	Immutable:        {Refused},
	NoNamespace:      {Refused},
	TooLarge:         {Refused},
	Suspended:        {Blocked},
	Crashes:          {Blocked},
	WaitsForHook:     {Blocked},
	OutlivesOperator: {Blocked},
	HelmRecordStays:  {Orphaned},
	RenderedOnce:     {DeletedTooEarly, Removed},
}

// WiderRules lists the other rules whose acceptance covers the violation. An acceptance of hangs was not meant for a guess.
func (v Violation) WiderRules() (rules []string) {
	if v.Guess != nil && !v.Guess.Prevents {
		return nil
	}
	wider := slices.Clone(v.Includes)
	for _, breach := range append(slices.Clone(v.Includes), v.Breach) {
		wider = append(wider, general[breach]...)
	}
	for _, breach := range wider {
		if rule := breach.Rule(); rule != v.Breach.Rule() && !slices.Contains(rules, rule) {
			rules = append(rules, rule)
		}
	}
	return rules
}
