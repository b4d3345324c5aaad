"""Lists of words, in folded case. A plural in -s needs no entry of its own. The lists are model-written."""


def _set(words: str) -> frozenset[str]:
    return frozenset(words.casefold().split())


def _by_word(**words: str) -> dict[str, str]:
    return {word: meaning for meaning, listed in words.items() for word in _set(listed)}


MEANINGS = _by_word(
    arm="arm variant variation version group treatment bucket action condition option"
    " lengan varian variasi versi grup kelompok perlakuan aksi opsi pilihan",
    name="name label page ad campaign banner design machine headline creative"
    " nama halaman iklan kampanye desain mesin judul",
    trials="trial n count total size sample impression visitor visit view pageview user session pull"
    " sent shown exposure observation attempt recipient percobaan tayangan impresi pengunjung kunjungan"
    " pengguna sesi tarikan sampel jumlah pengamatan terkirim",
    successes="success successes conversion converted click clicked win purchase signup order open opened"
    " sukses berhasil keberhasilan konversi klik pembelian pembeli beli pesanan menang",
    failures="failure fail failed loss losses gagal kegagalan",
    rate="rate ctr cvr cr probability prob p proportion percent percentage pct ratio"
    " tingkat rasio peluang probabilitas proporsi persen persentase",
    mean="mean average avg mu μ rata rerata rataan",
    sd="sd std stdev stddev deviation sigma σ noise simpangan deviasi derau",
    error="se sem stderr error variance var galat ragam varians variansi",
    reward="reward outcome result payoff imbalan hadiah hasil ganjaran",
    measure="revenue value score profit pendapatan nilai skor laba",
    control="control baseline original kontrol asli",
    id="id userid uid uuid date datetime timestamp unnamed tanggal",
)
# Less usual words and other languages. Where two columns suit a role, one from above goes first.
LIKELY_MEANINGS = _by_word(
    arm="variante varianten variação variación variantti wariant varyant gruppe grupo groupe gruppo groep"
    " grupa versión versão versione вариант варианты группа",
    name="promotion promo subject kampagne kampagnen campaña campanha campagne campagna anzeige anzeigen"
    " anuncio anúncio annonce nome nom naam кампания объявление",
    trials="impr exposed reach reached delivered assigned enrolled participant freq frequency frekuensi"
    " jangkauan besucher besuche sitzungen nutzer impressionen aufrufe anzahl häufigkeit visitante visita"
    " usuario usuário sesiones sessões impresiones impressões enviado cantidad frecuencia quantidade"
    " visiteur visite utilisateur effectif visitatori utenti bezoeker aantal ziyaretçi"
    " показы посетители визиты пользователи количество",
    successes="conv retained survived lead install buyer bought purchased subscribed konversionen käufe"
    " bestellungen conversiones conversões compra clic clique achat conversioni acquisti conversie dönüşüm"
    " клики конверсии покупки заказы",
    failures="churned lost died bounced abandoned miss misses kalah",
    rate="konversionsrate klickrate quote tasa taxa taux tasso",
    mean="mittelwert durchschnitt promedio média moyenne среднее",
    sd="standardabweichung desviación desvio écart",
    reward="ergebnis resultado résultat risultato результат",
    control="kontrolle kontrollgruppe controle contrôle controllo témoin контроль контрольная",
)
MONEY = _set(
    "revenue profit spend spent spending cost price amount budget income gmv value cpc cpm cpa"
    " usd eur gbp idr rp jpy inr brl chf cad aud dollar euro rupiah"
    " pendapatan biaya harga omzet omset anggaran laba umsatz kosten ausgaben betrag erlös einnahmen"
    " ingreso gasto coste costo importe receita custo valor faturamento revenu dépense coût montant"
    " chiffre ricavi spesa fatturato przychód koszt gelir выручка доход расход расходы стоимость"
    " 売上 費用 收入 花费"
)
# These and the periods number the rows when they stand alone, but not in "spend per day".
COUNTERS = _set("index idx no number row round step t nomor urut indeks baris putaran langkah ke")
PERIODS = _set(
    "date day week month hari minggu bulan tanggal datum tag woche monat fecha día dia semana mes mês"
    " jour semaine mois giorno dag dzień tarih gün дата день неделя 日付 日期"
)
PLAIN_COUNTS = _set(
    "n count counts freq frequency weight total of jumlah frekuensi banyak banyaknya anzahl häufigkeit"
    " cantidad frecuencia quantidade effectif aantal количество"
)
TOTALS = _set(
    "total subtotal sum overall all combined everyone average mean jumlah semua keseluruhan gabungan"
    " gesamt gesamtergebnis gesamtsumme insgesamt summe zwischensumme ergebnis alle totale totali tutti tutte"
    " totaal eindtotaal todo toda suma soma tous tout toutes somme ensemble razem łącznie ogółem celkem"
    " spolu összesen totalt summa alt yhteensä toplam ukupno tổng σύνολο итого итог всего все разом всього"
    " 合計 総計 小計 集計 合计 总计 小计 汇总 總計 합계 총계 소계 รวม कुल المجموع الإجمالي"
)
FILLERS = _set("grand sub general général geral generale genel общий i of the de des las los les as os")
NEGATIONS = _set(
    "no not non never without didn false tidak tak belum bukan nicht kein keine ohne nein falsch pas sans"
    " faux sin sem não nao falso senza niet geen nee nie brak nej inte ikke ej ei değil yok hayır"
    " не нет без ложь いいえ 否"
)
INCUMBENTS = _set(
    "current old existing default standard ctrl holdout placebo champion reference bau lama saat"
    " referenz aktuell actual atual actuel 对照组 対照群"
)
CUMULATIVE = _set("cumulative cum cumul running kumulatif kumuliert acumulado cumulé")
EARLY_STEPS = _set("click clicked klik klick clic clique kliknięcia клики open opened lead install signup")
