# Mailpit, whose inbox listens on a WebSocket, with four read messages, in mailpit.db. Basic authentication: reader / scratch-pass-1.
from_conda_forge mailpit mailpit=1.30.1
serve /readyz env MP_UI_AUTH=reader:scratch-pass-1 mailpit --database mailpit.db --listen "127.0.0.1:$PORT" --smtp 127.0.0.1:0 \
	--disable-version-check --smtp-disable-rdns --block-remote-css-and-fonts
api() { request -u reader:scratch-pass-1 -H content-type:application/json -X "$1" "$ORIGIN/api/v1/$2" -d "$3"; }
# The messages name no address, so the link checker has nowhere to go.
send() {
	api POST send "{\"From\":{\"Email\":\"shop@example.invalid\",\"Name\":\"Tea shop\"},\"To\":[{\"Email\":\"$1@example.invalid\"}],
		\"Subject\":\"$2\",\"Text\":\"$3\",\"HTML\":\"<h1>$2</h1><p>$3</p>\",\"Tags\":[\"$4\"]}"
}
send ada "Your order has shipped" "Two tins of Assam are on their way." orders
send ben "Your receipt" "Thank you for buying Sencha." orders
send cleo "Spring teas" "The first Oolong of the year is in." news
send dev "Opening hours" "We now open on Saturdays." news
# Opening a message marks it as read, so all are read from the start.
api PUT messages '{"Read":true}'
# For the same reason "Mark unread" would leave no trace once the message is opened again.
python3 - <<'P'
import sqlite3
sqlite3.connect("mailpit.db").executescript("""
CREATE TABLE marked_unread (message TEXT);
CREATE TRIGGER keep_marked_unread AFTER UPDATE OF Read ON mailbox WHEN new.Read = 0
BEGIN INSERT INTO marked_unread VALUES (new.ID); END;""")
P
ready
