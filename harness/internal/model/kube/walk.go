package kube

// EachString visits the strings of an unstructured value, each with the key that holds it or its list.
func EachString(value any, visit func(key, text string)) { eachString("", value, visit) }

func eachString(key string, value any, visit func(key, text string)) {
	switch typed := value.(type) {
	case string:
		visit(key, typed)
	case []any:
		for _, item := range typed {
			eachString(key, item, visit)
		}
	case map[string]any:
		for name, item := range typed {
			eachString(name, item, visit)
		}
	}
}
