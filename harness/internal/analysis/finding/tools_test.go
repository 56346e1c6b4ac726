package finding_test

// The tools must be registered, as they are in the command.
import _ "github.com/hookdiff/hookdiff/harness/internal/engine/engines"
