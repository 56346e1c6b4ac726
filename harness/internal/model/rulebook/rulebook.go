// Package rulebook names and describes the rules. The names are stable, since users accept findings by them.
package rulebook

import (
	"cmp"
	"maps"
)

// OfCheck describes each rule of `check` in a line.
func OfCheck() map[string]string {
	rules := maps.Clone(ofGuarantees)
	rules[HarmlessDifference] = "The engines treat an object differently, and the record shows that nothing depends on it"
	rules[UnexplainedDifference] = "The engines treat an object differently, and nothing shows whether that matters"
	return rules
}

// Describe returns the line on a rule of `check` or `lint`, or "" if there is no such rule.
func Describe(rule string) string { return cmp.Or(OfCheck()[rule], OfLint[rule].Text) }

// The rules for differences between the engines. No guarantee is broken by one, so it is never an error.
const (
	HarmlessDifference    = "harmless-difference"
	UnexplainedDifference = "unexplained-difference"
)
