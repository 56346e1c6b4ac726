package trace

// Flux describes the traces of Flux's helm-controller.
var Flux = Tool{
	Name:       "flux",
	Title:      "Flux",
	RunsHelm:   true,
	Polls:      true,
	Steps:      []Op{Install, Upgrade, Test, Uninstall},
	Quirks:     func(string) Quirks { return Quirks{TrustsExpiredHook: true} },
	SideBySide: helmSideBySide,
}
