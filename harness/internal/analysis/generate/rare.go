package generate

// The values of Field that the templates treat specially.
const (
	immutable         = "immutable: true"
	restartsOnFailure = "restartPolicy: OnFailure"
)

// unusualFields has, for each kind, the lines that change when an object counts as done, or whether it can be changed.
var unusualFields = map[string][]string{
	configMap:   {immutable},
	secret:      {immutable},
	job:         {"suspend: true", "completions: 2", restartsOnFailure},
	pod:         {restartsOnFailure},
	deployment:  {"paused: true", "replicas: 0"},
	statefulSet: {"updateStrategy: {type: OnDelete}", "replicas: 0"},
	daemonSet:   {"updateStrategy: {type: OnDelete}"},
}

// rareMotifs are what fewer charts have. They come in only after the common combinations have had their turn.
var rareMotifs = []choice[func(*draft)]{
	{8, func(d *draft) {
		kind := oneOf(d.random, configMap, secret, job, job, job, pod, deployment, deployment, statefulSet, daemonSet)
		d.add(kind, d.mayChange(d.hookOrPlain(50)).with(Trait{Field, oneOf(d.random, unusualFields[kind]...)}))
	}},
	{2, func(d *draft) {
		d.add(oneOf(d.random, deployment, statefulSet, daemonSet), d.mayChange(d.hookOrPlain(60)))
	}},
	{2, func(d *draft) { d.add(pod, d.mayFail(d.hookOrPlain(80))) }},
	{3, func(d *draft) {
		d.add(oneOf(d.random, configMap, job), d.mayChange(d.hookOrPlain(50)).with(Trait{Key: InList}))
	}},
	{1, func(d *draft) {
		d.add(job, d.hook().with(Trait{Command, fails}))
		d.Steps[0].Traits = Traits{{Key: Retry}}
	}},
}

func (d *draft) mayChange(traits Traits) Traits {
	if d.random.IntN(2) == 0 {
		return traits.with(Trait{Change, oneOf(d.random, edited, edited, dropped)})
	}
	return traits
}
