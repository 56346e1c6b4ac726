package engine

import (
	"os"
	"regexp"
)

// Environment is the whole environment of an engine's process: nothing of the user's but PATH, for git.
func Environment(home string, pathFirst string) []string {
	path := os.Getenv("PATH")
	if pathFirst != "" {
		path = pathFirst + string(os.PathListSeparator) + path
	}
	return []string{
		"HOME=" + home, "TMPDIR=" + home, "PATH=" + path,
		"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1",
		// Go bypasses a proxy for loopback. Whatever else a chart makes an engine dial ends at this closed port.
		"HTTP_PROXY=http://127.0.0.1:1", "HTTPS_PROXY=http://127.0.0.1:1",
		// Helm's processes are short and allocate much.
		"GOGC=400",
	}
}

var troubleInMessage = regexp.MustCompile(`cluster unreachable|dial tcp [\d.]+:\d+: |read tcp [\d.]+:\d+|etcdserver: |http2: |TLS handshake timeout|` +
	`code = (Unavailable|DeadlineExceeded|Canceled)|no space left on device|too many open files|cannot allocate memory|signal: killed|failed timeout after|` +
	`server was unable to return a response|server has received too many requests|Failed to (fetch|checkout)|failed to (initialize|get git client)`)

// IsTrouble reports whether an engine's failure speaks of our machinery and not of the chart.
// A dead repo-server ends a sync with a ComparisonError, just as a bad chart does.
func IsTrouble(message string) bool {
	return troubleInMessage.MatchString(message) && !fromChartsOwnServer.MatchString(message)
}

var fromChartsOwnServer = regexp.MustCompile(`failed calling webhook|conversion webhook|proxyconnect`)
