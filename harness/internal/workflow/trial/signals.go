package trial

import (
	"context"
	"errors"
	"io"
	"log"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/klog/v2"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
)

// Begin readies the process: libraries stop logging, the first Ctrl-C cancels the context, and the second exits at once.
func Begin(note func(string)) context.Context {
	klog.SetLogger(logr.Discard())
	// Helm's library logs the user's values when they do not fit the chart's.
	log.SetOutput(io.Discard)
	// A reader that closes our output, such as `head`, must not end us before the clean-up.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	go func() {
		<-signals
		first := time.Now()
		cancel(errors.New("interrupted"))
		note("interrupted: cleaning up. Another Ctrl-C leaves that to `hookdiff clean`.")
		// make and `go test` pass on the signal that we already had from the terminal.
		for range signals {
			if time.Since(first) > 500*time.Millisecond {
				os.Exit(fault.ExitInconclusive)
			}
		}
	}()
	return ctx
}
