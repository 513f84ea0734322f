package corpus

import "net/http"

// Demo serves the demo app: a small tea shop with faults that throw no error,
// planted among controls that work. docs/corpus.md lists them.
func Demo() http.Handler {
	routes := http.NewServeMux()
	routes.Handle("/", Handler(folder("demo")))
	routes.HandleFunc("/api/invoices/", func(w http.ResponseWriter, _ *http.Request) {
		reply(w, http.StatusInternalServerError)
	})
	return routes
}
