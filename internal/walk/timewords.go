package walk

import "strings"

// timeWords holds the words in which times are written, in English, German,
// French, Spanish, Portuguese, Italian, Dutch, Russian and Korean. "Edited" is among them, as a part of a time stamp.
var timeWords = wordKinds(map[wordKind]string{
	momentWord: `now ago today yesterday tomorrow tonight recently
		jetzt soeben gerade heute gestern vorgestern morgen übermorgen
		maintenant instant aujourd hier demain
		ahora hoy ayer anteayer mañana agora hoje ontem anteontem amanhã
		adesso ora oggi ieri domani nu zojuist geleden vandaag gisteren eergisteren
		сейчас только сегодня вчера позавчера завтра 방금 지금 오늘 어제 내일

		edited bearbeitet modifié editado modificato bewerkt изменено отредактировано 수정됨`,
	unitWord: `second seconds sec secs minute minutes min mins hour hours hr hrs day days week weeks wk wks
		month months mo mos year years yr yrs moment moments am pm morning afternoon evening night noon midnight
		january february march april may june july august september october november december
		jan feb mar apr jun jul aug sep sept oct nov dec
		monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri sat sun

		sekunde sekunden sek minuten stunde stunden std tag tagen woche wochen monat monaten jahr jahren uhr
		januar februar märz mär mai juni juli oktober okt dezember dez
		montag dienstag mittwoch donnerstag freitag samstag sonntag

		seconde secondes heure heures jour jours semaine semaines mois an ans année années
		janvier janv février févr mars avril avr juin juillet juil août septembre octobre novembre décembre déc
		lundi mardi mercredi jeudi vendredi samedi dimanche lun mer jeu ven sam dim

		segundo segundos minuto minutos hora horas día días semana semanas mes meses año años momento
		enero ene febrero marzo abril abr mayo junio julio agosto septiembre octubre noviembre diciembre dic
		lunes martes miércoles jueves viernes sábado domingo mié jue vie sáb dom

		dia dias mês ano anos janeiro fevereiro fev março maio junho julho setembro outubro novembro dezembro
		segunda terça quarta quinta sexta feira

		secondo secondi minuti ore giorno giorni settimana settimane mese mesi anno anni
		gennaio febbraio aprile maggio giugno luglio settembre ottobre dicembre
		lunedì martedì mercoledì giovedì venerdì sabato domenica

		seconden minuut uur dag dagen weken maand maanden jaar januari februari maart mei augustus
		maandag dinsdag woensdag donderdag vrijdag zaterdag zondag

		секунда секунду секунды секунд минута минуту минуты минут мин час часа часов день дня дней
		неделя неделю недели недель неделе месяц месяца месяцев месяце год года году лет
		января февраля марта апреля мая июня июля августа сентября октября ноября декабря
		понедельник вторник среда четверг пятница суббота воскресенье`,
	linkWord: `a an one about around almost over less than few just right in at on of the from since last next good
		s m h d w y p t z utc gmt cet cest est edt cst cdt mst mdt pst pdt bst
		vor eben einer einem ein wenigen paar etwa um letzte letzten letztes nächste nächsten di mi do fr sa so
		il dans à l le la un une quelques environ moins hui avant dernier dernière prochain prochaine
		hace dentro de en el las una unos mismo alrededor pasado pasada próximo próxima
		há atrás em às uma poucos alguns cerca mesmo passado passada
		fa tra fra alle poco pochi qualche circa scorso scorsa een enkele ongeveer om op vorige
		назад через что несколько около в на г прошлой прошлом 전 후 오전 오후`,
})

func wordKinds(lists map[wordKind]string) map[string]wordKind {
	kinds := map[string]wordKind{}
	for kind, list := range lists {
		for _, word := range strings.Fields(list) {
			kinds[word] |= kind
		}
	}
	return kinds
}
