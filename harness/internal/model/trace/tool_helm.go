package trace

// The settings of a column of Helm.
const (
	HelmWait   = "wait"
	HelmAtomic = "atomic"
)

// Helm describes the traces of Helm's command.
var Helm = Tool{
	Name:       "helm",
	Title:      "Helm",
	Original:   true,
	RunsHelm:   true,
	Steps:      Ops,
	Settings:   []string{HelmWait, HelmAtomic},
	SideBySide: helmSideBySide,
}

// helmSideBySide is true for plain objects of one kind, which Helm's client sends at once. Hooks go one by one.
func helmSideBySide(a, b Event, _ Op) bool {
	isPlain := func(e Event) bool { return e.Hook == "" || e.PlainToHelm }
	return isPlain(a) && isPlain(b) && a.Kind == b.Kind
}
