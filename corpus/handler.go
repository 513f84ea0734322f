package corpus

import (
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/pagereel/pagereel/internal/recording/serve"
)

// Handler serves files, and for any method the routes that stand in for a back end:
//
//	/_status/CODE  answers with that status
//	/_delay/MS     answers 200 after that long
//	/_hang         never answers
//	/api/...       answers 200 {"ok":true}
func Handler(files fs.FS) http.Handler {
	static := serve.FS(files)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// The server notices a closed connection only once the body has been read.
		_, _ = io.Copy(io.Discard, r.Body)
		route, rest, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		argument, _, _ := strings.Cut(rest, "/")
		number, err := strconv.Atoi(argument)
		switch route {
		case "_status":
			if err != nil || number < 200 || number > 599 {
				number = http.StatusBadRequest
			}
			reply(w, number)
		case "_delay":
			if err != nil {
				reply(w, http.StatusBadRequest)
				return
			}
			select {
			case <-time.After(time.Duration(number) * time.Millisecond):
				reply(w, http.StatusOK)
			case <-r.Context().Done():
			}
		case "_hang":
			<-r.Context().Done()
		case "api":
			reply(w, http.StatusOK)
		default:
			static.ServeHTTP(w, r)
		}
	})
}

func reply(w http.ResponseWriter, status int) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_, _ = fmt.Fprintf(w, `{"ok":%t}`, status < 400)
}
