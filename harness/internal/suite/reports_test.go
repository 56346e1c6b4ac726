package suite

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"sigs.k8s.io/yaml"

	"github.com/hookdiff/hookdiff/harness/internal/fault"
	"github.com/hookdiff/hookdiff/harness/internal/judge"
	"github.com/hookdiff/hookdiff/harness/internal/must"
	"github.com/hookdiff/hookdiff/harness/internal/outdir"
	"github.com/hookdiff/hookdiff/harness/internal/report/terminal"
	"github.com/hookdiff/hookdiff/harness/internal/results"
	"github.com/hookdiff/hookdiff/harness/internal/scenario"
	"github.com/hookdiff/hookdiff/harness/internal/trace"
)

// The files in testdata/format-1 are what users have stored. They are never regenerated.
func saved(name string) *results.Run {
	return must.Get(results.Read("testdata/format-1/" + name + ".json"))
}

func publish(t testing.TB, r *results.Run) (dir, printed string) {
	var out bytes.Buffer
	dir = t.TempDir()
	Publish(r, dir, terminal.New(&out), false)
	return dir, out.String()
}

func TestFormat1OpensWhole(t *testing.T) {
	for name, exit := range map[string]int{"run": fault.ExitOK, "check": fault.ExitUnexpected} {
		r := saved(name)
		dir, _ := publish(t, r)
		var before, after map[string]any
		must.Do(json.Unmarshal(must.Get(os.ReadFile("testdata/format-1/"+name+".json")), &before))
		must.Do(json.Unmarshal(must.Get(os.ReadFile(filepath.Join(dir, results.FileName))), &after))
		for field, value := range before {
			// The matrix and the findings are worked out afresh, and their words may improve.
			if field != "matrix" && field != "findings" && !reflect.DeepEqual(value, after[field]) {
				t.Errorf("%s: %s is not what was stored", name, field)
			}
		}
		if got := judge.ExitCode(r); got != exit {
			t.Errorf("%s: exit %d, want %d", name, got, exit)
		}
	}
	_, printed := publish(t, saved("contract"))
	if !strings.Contains(printed, "hook-succeeded-scope") {
		t.Errorf("a file with only the contract's fields gives:\n%s", printed)
	}
}

func TestFilesMatchTheirSchemas(t *testing.T) {
	root := scenario.Checkout()
	for schema, pattern := range map[string]string{"results": "testdata/format-1/*.json", "scenario": root + "/scenarios/*/scenario.yaml", "expected": root + "/scenarios/*/expected.yaml"} {
		compiled := must.Get(jsonschema.NewCompiler().Compile(filepath.Join(root, "schemas", schema+".schema.json")))
		files := must.Get(filepath.Glob(pattern))
		for _, file := range files {
			if err := compiled.Validate(must.Get(jsonschema.UnmarshalJSON(bytes.NewReader(must.Get(yaml.YAMLToJSON(must.Get(os.ReadFile(file)))))))); err != nil {
				t.Errorf("%s: %v", file, err)
			}
		}
		if len(files) == 0 || compiled.Validate(map[string]any{}) == nil {
			t.Errorf("the schema %s checks nothing", schema)
		}
	}
}

const hostile = "</script><img src=x onerror=alert(1)>\x1b[2J\u202e]]>|`[x](http://e)\n::error::@someone"

func hostileRun() *results.Run {
	r := saved("run")
	r.Scenarios[0].Spec.Claim, r.Scenarios[0].Sources[0].Text = hostile, hostile
	for _, cell := range r.Cells {
		cell.Steps[0].Message, cell.Steps[0].Outcome, cell.Steps[0].Events[0].Name = hostile, trace.Failed, hostile
	}
	return r
}

func TestAChartsTextStaysText(t *testing.T) {
	dir, printed := publish(t, hostileRun())
	if strings.ContainsAny(printed, "\x1b\u202e") || strings.Contains(printed, "\n::") || !strings.Contains(printed, "onerror") {
		t.Errorf("the terminal got %q", printed)
	}
	summary := string(must.Get(os.ReadFile(filepath.Join(dir, outdir.Markdown))))
	if prose := regexp.MustCompile("`` .*? ``|`[^`\n]*`").ReplaceAllString(strings.ReplaceAll(summary, "\\`", ""), ""); strings.Contains(prose, "<img") || strings.Contains(prose, "[x](") || strings.Contains(prose, "@someone") {
		t.Errorf("the summary has live markup:\n%s", prose)
	}
	var junit struct {
		Failures []string `xml:"testsuite>testcase>failure"`
	}
	if err := xml.Unmarshal(must.Get(os.ReadFile(filepath.Join(dir, outdir.JUnit))), &junit); err != nil || !strings.Contains(strings.Join(junit.Failures, ""), "<img src=x") {
		t.Errorf("JUnit: %v, %q", err, junit.Failures)
	}
}

// browse opens the page in headless Chromium and returns its body. With a script, that runs after the page's own.
func browse(t *testing.T, dir, fragment, script string) string {
	t.Helper()
	browser := ""
	for _, name := range []string{"google-chrome", "chromium-browser", "chromium"} {
		if found, err := exec.LookPath(name); err == nil {
			browser = found
		}
	}
	if browser == "" {
		t.Skip("no Chromium is on PATH")
	}
	page := filepath.Join(dir, outdir.HTML)
	if script != "" {
		text := regexp.MustCompile(`<meta http-equiv[^>]*>`).ReplaceAll(must.Get(os.ReadFile(page)), nil)
		page += ".test.html"
		must.Do(os.WriteFile(page, append(text, "<script>"+script+"</script>"...), 0o644))
	}
	args := []string{"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir=" + t.TempDir(), "--virtual-time-budget=3000", "--dump-dom"}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	dom := string(must.Get(exec.Command(browser, append(args, "file://"+page+fragment)...).Output()))
	return regexp.MustCompile(`(?s)<script.*?</script>|<style.*?</style>`).ReplaceAllString(dom, "")
}

func TestThePageInChromium(t *testing.T) {
	dir, _ := publish(t, saved("run"))
	detail := browse(t, dir, "#hook-succeeded-scope/helm%403.22.1", "")
	for _, want := range []string{"gone, but needed", "first difference", "ServiceAccount/pre-sa deleted by helm", "Timeline of Argo CD 2.14.21", "timed out waiting", "helm.sh/hook: pre-install"} {
		if !strings.Contains(detail, want) {
			t.Errorf("the timelines lack %q", want)
		}
	}

	used := browse(t, dir, "", `(async () => {
		const said = [], pause = () => new Promise((done) => addEventListener("hashchange", () => setTimeout(done), {once: true}));
		const set = (id, field, value) => { byID(id)[field] = value; byID(id).dispatchEvent(new Event("input", {bubbles: true})); said.push(byID("count").textContent); };
		set("only-divergences", "checked", true); set("only-divergences", "checked", false);
		set("tag", "value", "control"); set("tag", "value", ""); set("text", "value", "no such words"); set("text", "value", "PRE-SA");
		set("engine", "value", "argocd@2.14.21");
		const links = [...document.querySelectorAll("tr:not([hidden]) td:not([hidden]) a")];
		links[0].click(); await pause();
		said.push(links.length, document.activeElement.tagName);
		dispatchEvent(new KeyboardEvent("keydown", {key: "Escape"})); await pause();
		said.push(document.activeElement === links[0]);
		document.body.append("RESULT " + said.join(";").replaceAll(" of 2 scenarios", ""));
	})()`)
	if _, got, _ := strings.Cut(used, "RESULT "); !strings.HasPrefix(got, "1;2;1;2;0;1;1;1;H2;true") {
		t.Errorf("filters and keys gave %q", got)
	}

	dir, _ = publish(t, hostileRun())
	if page := browse(t, dir, "#hook-succeeded-scope", ""); !strings.Contains(page, "&lt;img src=x") || strings.Contains(regexp.MustCompile(`"[^"<]*(<[^"]*)?"`).ReplaceAllString(page, ""), "<img") {
		t.Errorf("a chart's text became markup:\n%s", page)
	}
}

func BenchmarkReportOfCells(b *testing.B) {
	for _, cells := range []int{250, 2500} {
		b.Run(fmt.Sprint(cells), func(b *testing.B) {
			one, r := saved("run"), saved("run")
			r.Scenarios, r.Cells = nil, nil
			for i := range cells / 2 {
				s := one.Scenarios[0]
				s.Name = fmt.Sprint("s", i)
				r.Scenarios = append(r.Scenarios, s)
				for _, cell := range one.Cells[:2] {
					cell.Scenario = s.Name
					r.Cells = append(r.Cells, cell)
				}
			}
			for dir := b.TempDir(); b.Loop(); {
				Publish(r, dir, terminal.New(io.Discard), false)
			}
		})
	}
}

func BenchmarkCheckOfHooks(b *testing.B) {
	for _, hooks := range []int{50, 500} {
		b.Run(fmt.Sprint(hooks), func(b *testing.B) {
			r := saved("check")
			for c := range r.Cells {
				events := r.Cells[c].Steps[0].Events
				for i := range hooks {
					e := events[0]
					e.Name, e.UID = fmt.Sprint("hook-", i), fmt.Sprint(i)
					r.Cells[c].Steps[0].Events = append(r.Cells[c].Steps[0].Events, e)
					r.Cells[c].Objects = append(r.Cells[c].Objects, trace.Object{Ref: e.Ref})
					r.Scenarios[0].Objects = append(r.Scenarios[0].Objects, trace.Object{Ref: e.Ref})
				}
			}
			for dir := b.TempDir(); b.Loop(); {
				Publish(r, dir, terminal.New(io.Discard), false)
			}
		})
	}
}
