package mcpserver

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Clients give up on a call that is silent for long, some after a minute.
const progressEvery = 2 * time.Second

// withProgress tells a client that asks for progress that its call still runs.
func withProgress(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		if call, ok := request.(*mcp.CallToolRequest); ok && call.Params.GetProgressToken() != nil {
			// No notification may follow the answer.
			var notifier sync.WaitGroup
			defer notifier.Wait()
			done := make(chan struct{})
			defer close(done)
			notifier.Go(func() { notifyUntil(ctx, done, call) })
		}
		return next(ctx, method, request)
	}
}

// notifyUntil counts seconds, since a walk or a crawl does not know its size beforehand.
func notifyUntil(ctx context.Context, done <-chan struct{}, call *mcp.CallToolRequest) {
	for elapsed := time.Duration(0); ; elapsed += progressEvery {
		// A client that has gone cancels the call itself.
		_ = call.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{
			ProgressToken: call.Params.GetProgressToken(), Progress: elapsed.Seconds(),
			Message: fmt.Sprintf("%s has run for %s", call.Params.Name, elapsed),
		})
		select {
		case <-done:
			return
		case <-time.After(progressEvery):
		}
	}
}
