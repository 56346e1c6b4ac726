// Command hookdiff runs Helm charts through real Helm and real Argo CD, and says where they part.
package main

import (
	"os"

	"github.com/hookdiff/hookdiff/harness/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:])) }
