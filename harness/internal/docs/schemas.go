package docs

import (
	"encoding"
	"encoding/json"
	"path"
	"reflect"

	"github.com/invopop/jsonschema"

	"github.com/hookdiff/hookdiff/harness/internal/input/catalogue"
	"github.com/hookdiff/hookdiff/harness/internal/input/config"
	"github.com/hookdiff/hookdiff/harness/internal/model/expected"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/model/spec"
	"github.com/hookdiff/hookdiff/harness/internal/model/trace"
)

var enumerations = map[reflect.Type][]any{
	reflect.TypeFor[trace.Op]():         {trace.Install, trace.Upgrade, trace.Rollback, trace.Test, trace.Adopt, trace.Uninstall, trace.Wait},
	reflect.TypeFor[trace.Outcome]():    {trace.Succeeded, trace.Failed, trace.Stuck, trace.Unsupported, trace.Skipped, trace.Inconclusive},
	reflect.TypeFor[trace.Action]():     {trace.Created, trace.Updated, trace.Deleting, trace.Deleted, trace.Completed, trace.Crashed, trace.Rejected},
	reflect.TypeFor[results.Verdict]():  {results.AsExpected, results.NotAsExpected, results.Inconclusive, results.Skipped},
	reflect.TypeFor[results.Severity](): {results.Error, results.Warning, results.Info, results.Never},
}

func schemas() (map[string]string, error) {
	files := map[string]string{}
	for name, root := range map[string]reflect.Type{
		"results": reflect.TypeFor[results.Run](), "scenario": reflect.TypeFor[spec.Spec](),
		"expected": reflect.TypeFor[expected.File](), "assumptions": reflect.TypeFor[catalogue.AssumptionsFile](), "hookdiff": reflect.TypeFor[config.File](),
	} {
		reflector := jsonschema.Reflector{
			Anonymous: true,
			// A later release may add to the results. In a file that a person writes, an unknown key is a mistake.
			AllowAdditionalProperties: name == "results",
			Namer:                     definitionName,
			Mapper: func(t reflect.Type) *jsonschema.Schema {
				if values, ok := enumerations[t]; ok {
					return &jsonschema.Schema{Type: "string", Enum: values}
				}
				if t.Implements(reflect.TypeFor[encoding.TextMarshaler]()) {
					return &jsonschema.Schema{Type: "string"}
				}
				return nil
			},
		}
		schema := reflector.ReflectFromType(root)
		schema.Title = "hookdiff " + name + ", format 1"
		text, err := json.MarshalIndent(schema, "", "  ")
		if err != nil {
			return files, err
		}
		files["schemas/"+name+".schema.json"] = string(text) + "\n"
	}
	return files, nil
}

func definitionName(t reflect.Type) string {
	if t.Name() == "" {
		return ""
	}
	return path.Base(t.PkgPath()) + "." + t.Name()
}
