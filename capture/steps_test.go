package capture_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/internal/recording/steps"
)

const invoices = `<script>did = (what) => top.document.title += " " + what</script>
<button onclick="did('wrong')">Send</button><div id=card></div><p id=spin>Loading</p>
<p id=row ondblclick="did('double'); setTimeout(() => { did('gone'); spin.remove() }, 700)" oncontextmenu="did('right' + event.shiftKey)">Row</p>
<div id=backdrop onclick="did(event.target.id)" style="padding: 20px; width: 60px"><button id=centre>Inside</button></div>
<iframe srcdoc="<button onclick=top.did('wrong')>A</button>"></iframe><iframe srcdoc="<button onclick=top.did('frame')>B</button>"></iframe>
<script>card.attachShadow({mode: "open"}).innerHTML = "<button onclick=did('shadow')>Open</button>"</script>`

func TestARecordingIsReplayedAsItWasMade(t *testing.T) {
	script, err := steps.Parse("flow.json", []byte(`{"steps": [
		{"type": "click", "selectors": [["#card", "button"]]},
		{"type": "doubleClick", "selectors": ["#row"]}, {"type": "waitForElement", "selectors": ["#spin"], "operator": "==", "count": 0},
		{"type": "click", "selectors": ["#backdrop"], "offsetX": 4, "offsetY": 4},
		{"type": "click", "selectors": ["#backdrop"], "offsetX": 900, "offsetY": 4},
		{"type": "click", "selectors": ["button"], "frame": [1]},
		{"type": "keyDown", "key": "Shift"}, {"type": "click", "selectors": ["#row"], "button": "secondary"}]}`))
	if err != nil {
		t.Fatal(err)
	}
	c := record(t, launch(t), site(t, map[string]string{"/": invoices}).URL, capture.Options{Steps: script})
	if did := c.Visits()[0].Last().Title; did != "shadow double gone backdrop centre frame righttrue" {
		t.Errorf("did %q; %s", did, c.Manifest.NotMeasured)
	}
}

const readsSession = `<h1>Desk</h1><script>
indexedDB.open("auth").onsuccess = ({ target: { result: db } }) => {
  db.transaction("users").objectStore("users").index("byRole").getAll("owner").onsuccess = ({ target: { result: [ada, ben, cleo] } }) => {
    document.title = [document.cookie, db.version, ada.name, ben.since.getUTCFullYear(), ben.self === ben, cleo.keys.get("k")[1]].join();
  };
};
</script>`

func TestAStorageStateRestoresDatabasesAndPartitionedCookies(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, readsSession) }))
	defer server.Close()
	saved := strings.ReplaceAll(`{"cookies": [
		{"name": "here", "value": "1", "domain": "127.0.0.1", "path": "/", "secure": true, "partitionKey": "http://127.0.0.1", "_crHasCrossSiteAncestor": false},
		{"name": "elsewhere", "value": "1", "domain": "127.0.0.1", "path": "/", "secure": true, "partitionKey": {"topLevelSite": "https://other.test"}}],
	"origins": [{"origin": "ORIGIN", "localStorage": [], "indexedDB": [{"name": "auth", "version": 3, "stores": [
		{"name": "users", "autoIncrement": false, "indexes": [{"name": "byRole", "keyPath": "role", "multiEntry": false, "unique": false}], "records": [
			{"key": 1, "value": {"role": "owner", "name": "Ada"}},
			{"key": 2, "valueEncoded": {"id": 1, "o": [{"k": "role", "v": "owner"}, {"k": "since", "v": {"d": "2021-06-01T00:00:00Z"}}, {"k": "self", "v": {"ref": 1}}]}},
			{"key": 3, "valueEncoded": ["o", "role", "owner", "keys", ["m", "k", {"ta": {"b": "AQc=", "k": "ui8"}}]]}]}]}]}]}`, "ORIGIN", server.URL)
	browser := launch(t)
	recordWith := func(text string) (title, notMeasured string) {
		var state capture.StorageState
		if err := json.Unmarshal([]byte(text), &state); err != nil {
			t.Fatal(err)
		}
		c := record(t, browser, server.URL, capture.Options{StorageState: &state})
		if len(c.Visits()) > 0 {
			title = c.Visits()[0].Last().Title
		}
		return title, c.Manifest.NotMeasured
	}
	if title, why := recordWith(saved); title != "here=1,3,Ada,2021,true,7" {
		t.Errorf("the page read %q; %s", title, why)
	}
	if _, why := recordWith(strings.Replace(saved, `"ta"`, `"zz"`, 1)); !strings.Contains(why, `"auth" could not be restored`) {
		t.Errorf("a database that cannot be restored gave %q", why)
	}
}

func TestAPageThatALinkLedToMayChangeItsRoute(t *testing.T) {
	server := site(t, map[string]string{
		"/":    `<!doctype html><a id=in href=/app>Open</a>`,
		"/app": `<!doctype html><div id=view><button id=go onclick="history.pushState(0, '', '#/cart'); view.innerHTML = '<p id=cart>Cart</p>'">Cart</button></div>`,
	})
	recorded := record(t, launch(t), server.URL, capture.Options{Brief: true, Steps: []capture.Step{{Click: "#in"}, {Click: "#go"}, {WaitFor: "#cart"}}})
	if why := recorded.Manifest.NotMeasured; why != "" {
		t.Error(why)
	}
}
