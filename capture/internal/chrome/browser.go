package chrome

import (
	"sync"
	"time"
)

const (
	launchTimeout = 60 * time.Second
	closeTimeout  = 5 * time.Second
)

// Options say which browser to use.
type Options struct {
	// Window shows the browser, for a person to use.
	Window bool
	// Remote is the DevTools address of a browser that is already running.
	Remote string
}

// Browser is one Chromium process, started again when it dies.
type Browser struct {
	options Options

	mu      sync.Mutex
	process *process
	gate    *gate
}

// Launch starts the browser, or connects to the remote one.
func Launch(options Options) (*Browser, error) {
	b := &Browser{options: options}
	if _, err := b.running(); err != nil {
		return nil, err
	}
	return b, nil
}

// Version is the browser's product and version.
func (b *Browser) Version() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.process.version
}

// Close ends the browser and removes its temporary profile. A remote browser is left running.
func (b *Browser) Close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.process.stop()
	if b.gate != nil {
		b.gate.close()
	}
}

func (b *Browser) running() (*process, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.process != nil {
		if b.process.ctx.Err() == nil {
			return b.process, nil
		}
		b.process.stop()
	}
	p, err := start(b.options)
	if err == nil {
		b.process = p
	}
	return p, err
}
