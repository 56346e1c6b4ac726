package report_test

import (
	"bufio"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hookdiff/hookdiff/harness/internal/base/must"
	"github.com/hookdiff/hookdiff/harness/internal/base/outdir"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
)

// browser drives headless Chromium through its DevTools pipe. The Go libraries for that use a port, which asks for no credential.
type browser struct {
	t        testing.TB
	requests *os.File
	replies  *bufio.Reader
	session  string
	id       int
}

func newBrowser(t testing.TB) *browser {
	t.Helper()
	program := ""
	for _, name := range []string{"google-chrome", "chromium-browser", "chromium"} {
		if found, err := exec.LookPath(name); err == nil {
			program = found
		}
	}
	if program == "" {
		must.Lack(t, "no Chromium is on PATH")
	}
	command := exec.Command(program, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir="+t.TempDir(), "--remote-debugging-pipe")
	if os.Geteuid() == 0 {
		command.Args = append(command.Args, "--no-sandbox")
	}
	itsInput, requests, inputErr := os.Pipe()
	replies, itsOutput, outputErr := os.Pipe()
	must.Do(inputErr)
	must.Do(outputErr)
	command.ExtraFiles = []*os.File{itsInput, itsOutput}
	// Wait then also waits for its children, which write to the profile's folder until they end.
	command.Stderr = &strings.Builder{}
	must.Do(command.Start())
	must.Do(itsInput.Close())
	must.Do(itsOutput.Close())
	t.Cleanup(func() {
		// Chromium exits when its pipe closes.
		_ = requests.Close()
		_ = command.Wait()
	})
	b := &browser{t: t, requests: requests, replies: bufio.NewReader(replies)}
	target := b.call("Target.createTarget", map[string]any{"url": "about:blank"})["targetId"]
	b.session = b.call("Target.attachToTarget", map[string]any{"targetId": target, "flatten": true})["sessionId"].(string)
	b.call("Runtime.enable", nil)
	b.call("Page.enable", nil)
	b.call("Emulation.setFocusEmulationEnabled", map[string]any{"enabled": true})
	b.screen(1400, "light")
	return b
}

type browserMessage struct {
	ID             int
	Method         string
	Params, Result map[string]any
	Error          any
}

// until reads up to the wanted message. An exception in the page's own script fails the test.
func (b *browser) until(wanted func(browserMessage) bool) browserMessage {
	b.t.Helper()
	for {
		text := must.Get(b.replies.ReadBytes(0))
		var m browserMessage
		must.Do(json.Unmarshal(text[:len(text)-1], &m))
		if m.Error != nil || m.Method == "Runtime.exceptionThrown" || m.Result["exceptionDetails"] != nil {
			b.t.Fatalf("Chromium says %s", text)
		}
		if wanted(m) {
			return m
		}
	}
}

func (b *browser) send(method string, params map[string]any) {
	b.id++
	request := map[string]any{"id": b.id, "method": method}
	if params != nil {
		request["params"] = params
	}
	if b.session != "" {
		request["sessionId"] = b.session
	}
	must.Get(b.requests.Write(append(must.Get(json.Marshal(request)), 0)))
}

func (b *browser) call(method string, params map[string]any) map[string]any {
	b.t.Helper()
	b.send(method, params)
	return b.until(func(m browserMessage) bool { return m.ID == b.id }).Result
}

func (b *browser) screen(width int, scheme string) {
	b.call("Emulation.setDeviceMetricsOverride", map[string]any{"width": width, "height": 850, "deviceScaleFactor": 1, "mobile": false})
	b.call("Emulation.setEmulatedMedia", map[string]any{"features": []any{map[string]any{"name": "prefers-color-scheme", "value": scheme}}})
}

// open publishes the run, and loads its page from disk.
func (b *browser) open(r results.Result, fragment string) {
	b.t.Helper()
	dir, _ := publish(b.t, r)
	b.send("Page.navigate", map[string]any{"url": "file://" + filepath.Join(dir, outdir.HTML) + fragment})
	b.until(func(m browserMessage) bool { return m.Method == "Page.loadEventFired" })
}

// eval waits for the expression's promise, if it has one.
func (b *browser) eval(expression string) any {
	b.t.Helper()
	reply := b.call("Runtime.evaluate", map[string]any{"expression": expression, "awaitPromise": true, "returnByValue": true})
	return reply["result"].(map[string]any)["value"]
}

// navigate does what changes the address, and returns once the page has drawn the new view.
func (b *browser) navigate(act func()) {
	b.t.Helper()
	b.eval(`void (window.drawn = new Promise((done) => addEventListener("hashchange", () => done(), { once: true })))`)
	act()
	b.eval("drawn")
}

var keyCodes = map[string]int{"Tab": 9, "Enter": 13}

func (b *browser) press(key string) {
	text := map[string]string{"Enter": "\r", "/": "/"}[key]
	b.call("Input.dispatchKeyEvent", map[string]any{"type": "keyDown", "key": key, "text": text, "windowsVirtualKeyCode": keyCodes[key]})
	b.call("Input.dispatchKeyEvent", map[string]any{"type": "keyUp", "key": key, "windowsVirtualKeyCode": keyCodes[key]})
}

func (b *browser) typeText(text string) { b.call("Input.insertText", map[string]any{"text": text}) }

func (b *browser) focused() string { return b.eval("document.activeElement.textContent").(string) }

// follow tabs to the next link with the text, and presses Enter.
func (b *browser) follow(text string) {
	b.t.Helper()
	for range 80 {
		b.press("Tab")
		if b.eval("document.activeElement.tagName") == "A" && strings.Contains(b.focused(), text) {
			b.navigate(func() { b.press("Enter") })
			return
		}
	}
	b.t.Fatalf("the keyboard reaches no link with %q in:\n%s", text, b.eval("document.body.innerText"))
}

func (b *browser) shows(wants ...string) {
	b.t.Helper()
	got := b.eval("document.body.innerText").(string)
	for _, want := range wants {
		if !strings.Contains(got, want) {
			b.t.Errorf("%s lacks %q:\n%s", b.eval("location.hash"), want, got)
		}
	}
}
