# Gitea, offline, with one repository, issues, labels and a milestone, in gitea.db. Sign in as lead / scratch-pass-1.
from_conda_forge gitea gitea=1.25.5
cat > app.ini <<I
RUN_MODE = prod
WORK_PATH = $PWD
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = $PORT
ROOT_URL = http://127.0.0.1:$PORT/
APP_DATA_PATH = $PWD
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
PATH = $PWD/gitea.db
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
[picture]
DISABLE_GRAVATAR = true
ENABLE_FEDERATED_AVATAR = false
[repository]
DISABLE_MIGRATIONS = true
[mirror]
ENABLED = false
[openid]
ENABLE_OPENID_SIGNIN = false
[actions]
ENABLED = false
[log]
LEVEL = Info
I
G=(env HOME="$PWD" USER="$(id -un)" gitea)
# Gitea does not run as root, and root's cache is closed to other users.
if [ "$(id -u)" = 0 ]; then
	cp "$PREFIX/bin/gitea" .
	chown -R nobody .
	G=(setpriv --reuid nobody --regid nogroup --clear-groups env HOME="$PWD" USER=nobody PATH=/usr/bin:/bin ./gitea)
fi
G+=(-c "$PWD/app.ini")
"${G[@]}" migrate >/dev/null
"${G[@]}" admin user create --username lead --password scratch-pass-1 --email lead@example.invalid --must-change-password=false >/dev/null
serve /api/healthz "${G[@]}" web
api() { request -u lead:scratch-pass-1 -H content-type:application/json "$ORIGIN/api/v1/$1" -d "$2"; }
api user/repos '{"name":"shop","auto_init":true,"readme":"Default","description":"A tea shop","issue_labels":"Default"}'
api repos/lead/shop/milestones '{"title":"v1"}'
for t in "Cart total is wrong" "Add dark mode" "Slow search"; do api repos/lead/shop/issues "{\"title\":\"$t\",\"body\":\"Steps:\\n- [ ] open\\n- [ ] look\",\"milestone\":1}"; done
api repos/lead/shop/issues/1/comments '{"body":"Seen on staging too."}'
ready
