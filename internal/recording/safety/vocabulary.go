// Package safety says which requests write, and which writes, links and controls
// destroy something. Walks, crawls and scans share it. It needs no browser.
package safety

import (
	"regexp"
	"strings"
	"unicode"
)

// Harm is how much a text says that acting on it destroys.
type Harm int

const (
	// Harmless says nothing of the kind.
	Harmless Harm = iota
	// Doubtful is said of filters and drafts too, as Clear is. The control may be used, but not what it sends.
	Doubtful
	// Grave destroys data, ends a session or access, or moves money.
	Grave
)

// The patterns below match PlainWords. Go's \b knows only ASCII letters, so spaces bound the words.
func anyWord(lists ...string) *regexp.Regexp {
	return regexp.MustCompile(`(^| )(` + strings.Join(lists, "|") + `)( |$)`)
}

const determiner = `((my|your|this|the|an?) )?`

var (
	graveWords = anyWord(
		`delete|remove|destroy|purge|wipe|erase|revoke|deactivate|terminate|uninstall|unsubscribe|(move to|empty) `+determiner+`(trash|bin)|factory reset`,
		`(sign|log) ?(out|off)|(end|kill) `+determiner+`sessions?|(close|cancel) `+determiner+`(account|subscription|membership)`,
		`pay|purchase|buy now|place `+determiner+`order`,
		`löschen|loeschen|entfernen|abmelden|ausloggen|widerrufen|deaktivieren|kündigen|bezahlen|kaufen`,
		`supprimer|retirer|révoquer|désactiver|résilier|déconnexion|déconnecter|payer|acheter`,
		`eliminar|suprimir|quitar|revocar|desactivar|cerrar sesión|pagar|comprar`,
		`excluir|remover|apagar|deletar|revogar|desativar|terminar sessão|sair`,
		`elimina|eliminare|rimuovi|revoca|disattiva|esci|disconnetti|paga|acquista`,
		`verwijder(en)?|uitloggen|afmelden|betalen|usuń|wyloguj|zapłać|smazat|odstranit|odhlásit`,
		`radera|ta bort|logga ut|slett?|fjern|logg? u[dt]|poista|kirjaudu ulos|sil|kaldır|çıkış yap|törlés|șterge|hapus|xóa|xoá`,
		`удалить|удаление|стереть|выйти|выход|оплатить|купить|видалити|вийти|διαγραφή|حذف|إزالة|تسجيل الخروج|מחק|מחיקה`,
	)
	// These scripts put no space between words, or join particles to them.
	graveSigns = regexp.MustCompile(`删除|刪除|移除|销毁|注销|退出登录|登出|支付|付款|购买|削除|ログアウト|退会|解約|購入|支払う|삭제|제거|로그아웃|탈퇴|결제|ลบ|हटा|मिटा|🗑`)

	doubtfulWords = anyWord(
		`del|rm|trash|clear|reset|discard|drop|truncate|flush|prune|empty|overwrite|revert|roll ?back|cancel|void|abort|kill|shut ?down|reboot|restart`,
		`unpublish|unlink|disconnect|detach|disable|leave|reject|decline|deny|forget|expire|invalidate`,
		`un(watch|star|follow|friend|like|favou?rite|bookmark|pin|tag|assign|share|invite|enroll?|register|pair)|stop (watching|following|sharing)`,
		`entfolgen|nicht mehr (folgen|beobachten)|ne plus suivre|dei?[jx]ar de seguir|smetti di seguire|ontvolgen|отписаться`,
		`refund|transfer|withdraw|payout|charge|buy|checkout|check out|donate|wire|send (money|funds|payment)`,
		`ban|suspend|block|kick|lock out|demote|impersonate|regenerate|rotate|reissue`,
		`broadcast|blast|(send|email|mail|notify|message|invite)( \pL+){0,2} (all|everyone|everybody)|send `+determiner+`(campaign|newsletter)`,
		`leeren|zurücksetzen|verwerfen|stornieren|sperren|erstatten|überweisen|papierkorb`,
		`effacer|vider|réinitialiser|annuler|bannir|rembourser|transférer|corbeille`,
		`borrar|vaciar|restablecer|descartar|cancelar|bloquear|reembolsar|transferir|papelera|limpar|redefinir|banir|lixeira`,
		`cancella|svuota|ripristina|annulla|rimborsa|cestino|wissen|annuleren|wyczyść|anuluj`,
		`очистить|сбросить|отменить|заблокировать|перевести|возврат`,
	)
	doubtfulSigns = regexp.MustCompile(`清空|清除|重置|取消|退款|转账|封禁|消去|解除|初期化|リセット|返金|送金|초기화|취소|환불|송금|[×✕✖✗✘❌]`)
	// A link that is named like this leads to something to read, such as a refund policy.
	readingWords = anyWord(`polic(y|ies)|history|guide|faq|terms|how|about`)

	graveIcons    = anyWord(`trash\d*|trashcan|dumpster|bin|poubelle`)
	doubtfulIcons = anyWord(`x|xmark|times|cross|minus|eraser`)
	warnings      = regexp.MustCompile(`(can ?not|can t|won t) be (undone|reversed|recovered|restored)|irreversibl|permanently|nicht rückgängig|irréversible|no se puede deshacer`)
	camelCase     = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
)

// OfText rates a control's name, an option, or a piece of an address.
func OfText(texts ...string) Harm {
	worst := Harmless
	for _, text := range texts {
		switch plain := PlainWords(text); {
		case graveWords.MatchString(plain), graveSigns.MatchString(text):
			return Grave
		case doubtfulWords.MatchString(plain), doubtfulSigns.MatchString(text):
			worst = Doubtful
		}
	}
	return worst
}

// OfIcon rates the class names, ids and test ids of a control that shows no word.
func OfIcon(hints string) Harm {
	switch plain := PlainWords(hints); {
	case graveIcons.MatchString(plain):
		return Grave
	case doubtfulIcons.MatchString(plain):
		return max(Doubtful, OfText(hints))
	}
	return OfText(hints)
}

// OfDialog rates the words of a dialog that asks before it acts.
func OfDialog(text string) Harm {
	if warnings.MatchString(PlainWords(text)) {
		return max(Doubtful, OfText(text))
	}
	return OfText(text)
}

// PlainWords spells "deleteRow", "DELETE_ROW" and "delete-row" alike.
func PlainWords(text string) string {
	return strings.Join(Words(camelCase.ReplaceAllString(text, "$1 $2")), " ")
}

// Words splits a text into its runs of letters and digits, in lower case.
func Words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
