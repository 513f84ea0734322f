package walk

import "testing"

func TestTimesAndCountsMakeNoOtherState(t *testing.T) {
	for _, forms := range [][]string{
		{
			"ann commented now", "ann commented just now", "ann commented 1 minute ago", "ann commented an hour ago", "ann commented yesterday",
			"ann commented a few seconds ago", "ann commented now • edited", "ann commented last week", "ann commented 5m", "ann commented · 2h ago", "ann commented on Monday",
			"ann commented on Dec 3rd, 2026 at 9:41 AM", "ann commented Tue, 5 May 2026 11:02 p.m. UTC", "ann commented 2026-12-30T10:00:00Z",
		},
		{"Due in 3 days", "Due tomorrow", "Due in about a month"},
		{"Geändert gerade eben", "Geändert vor einer Stunde", "Geändert vor 3 Tagen", "Geändert am 3. März 2026"},
		{"Créé à l’instant", "Créé il y a 2 heures", "Créé hier", "Créé il y a un an"},
		{"Enviado ahora mismo", "Enviado hace 5 minutos", "Enviado el 3 de mayo de 2026", "Enviado há 2 dias"},
		{"Создано только что", "Создано 5 минут назад", "Создано вчера"},
		{"更新于刚刚", "更新于3分钟前", "更新于 2026年5月3日"},
		{"Inbox", "Inbox (3)", "Inbox 99+", "Inbox 1,204", "Inbox · 1.2k", "3 Inbox"},
		{"1 open issue", "12 open issues"}, {"1 reply", "2 replies"}, {"1 match", "0 matches"}, {"1 person is here", "3 people are here"},
		{"1 Kommentar", "4 Kommentare"}, {"1 комментарий", "5 комментариев"},
		{"Good morning, Ann", "Good evening, Ann"},
	} {
		var r Recording
		view := func(text string) int32 {
			return r.AddView(View{URL: site, Headings: []string{"Home", text}}, []Control{{Role: "link", Name: text}})
		}
		for _, form := range forms[1:] {
			if r.Structure(view(form)) != r.Structure(view(forms[0])) {
				t.Errorf("%q is %q, but %q is %q", form, Gist(form), forms[0], Gist(forms[0]))
			}
		}
	}
}

func TestOtherWordsMakeAnotherState(t *testing.T) {
	for _, pair := range [][2]string{
		{"Step 1", "Step 2"}, {"Schritt 1/3", "Schritt 2/3"}, {"Orders", "Order #7"},
		{"Sign in", "Sign up"}, {"Monday", "Tuesday"}, {"Day", "Week"}, {"No results", "3 results"}, {"3 open", "3 closed"},
		{"ann commented now", "bob commented now"}, {"‹", "›"}, {"Next", "Last"}, {"C", "C++"}, {"设置", "订单"},
	} {
		if Gist(pair[0]) == Gist(pair[1]) {
			t.Errorf("%q and %q are both %q", pair[0], pair[1], Gist(pair[0]))
		}
	}
}

func TestTabsThatAreNamedForTimesStayApart(t *testing.T) {
	var r Recording
	view := func(heading string, controls ...Control) int32 {
		return r.AddView(View{URL: site, Headings: []string{"Tasks", heading}}, controls)
	}
	tabs := []Control{{Role: "tab", Name: "Today"}, {Role: "tab", Name: "Tomorrow"}}
	if r.Resembles(view("Today", tabs...), view("Tomorrow", tabs...)) {
		t.Error("two tabs are one state")
	}
	if r.StateID(view("Today")) != r.StateID(view("Yesterday")) {
		t.Error("a list that is a day older is another state")
	}
}

func TestATokenInAPathIsAnIdentifier(t *testing.T) {
	for path, want := range map[string]string{
		"/invite/Zx81PathTok3nQq7": "/invite/:id", "/invite/redacted-1a2b3c4d": "/invite/:id",
		"/admin/password_change/done": "/admin/password_change/done", "/user/settings/keys": "/user/settings/keys", "/blog/top-10-teas-of-2026": "/blog/top-10-teas-of-2026",
	} {
		if Route(site+path) != want || Page(path) != want {
			t.Errorf("%s is %s", path, Route(site+path))
		}
	}
}

func TestAControlIsFoundAgainAsItsNameAges(t *testing.T) {
	var r Recording
	was := &Control{Role: "link", Path: "html/body/a:1", Name: "Posted now"}
	for name, want := range map[string]string{"Posted 2 minutes ago": "Posted 2 minutes ago", "Delete": was.Name} {
		view := r.AddView(View{URL: site}, []Control{{Role: was.Role, Path: was.Path, Name: name}})
		if got := r.Renamed(was, view).Name; got != want {
			t.Errorf("with %q in its place it is %q", name, got)
		}
	}
}

func TestResembles(t *testing.T) {
	var r Recording
	tabs := func(active string, more ...Control) []Control {
		for _, name := range []string{"Talk", "Files", "Checks", "Quote", "Copy link", "React"} {
			control := Control{Role: "button", Name: name}
			if name == active {
				control.Traits = []string{TraitActive}
			}
			more = append(more, control)
		}
		return more
	}
	view := func(path string, controls []Control, headings ...string) int32 {
		return r.AddView(View{URL: site + path, Headings: headings}, controls)
	}
	const title, before, after = "Broken lamp", "ann commented now", "ann commented 9 minutes ago • pinned"
	expected := view("/issues/1", tabs("Talk"), title, before)
	for name, c := range map[string]struct {
		view int32
		want bool
	}{
		"a heading gained a word": {view("/issues/1", tabs("Talk", Control{Name: "History"}), title, after), true},
		"another route":           {view("/pulls/1", tabs("Talk"), title, before), false},
		"another tab":             {view("/issues/1", tabs("Files"), title, after), false},
		"a dialog":                {view("/issues/1", tabs("Talk", Control{Name: "OK", Dialog: "Sure?"}), title, after), false},
		"another step":            {view("/issues/1", tabs("Talk"), title, "Payment"), false},
		"a panel more":            {view("/issues/1", tabs("Talk"), title, before, "Payment"), false},
		"a panel less":            {view("/issues/1", tabs("Talk"), title), false},
		"other controls":          {view("/issues/1", append(tabs("Talk")[:2], Control{Name: "Save"}), title, after), false},
	} {
		if got := r.Resembles(c.view, expected); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
