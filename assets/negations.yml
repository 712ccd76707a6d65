# How training turns a short "the soup was good" round, by language.
#
# verbs   Each word that can be negated, and what may stand in its place.
# unless  Words that make the result doubtful: other negations, "too", and conjunctions.

en:
  verbs:
    is: [is not, isn't, isn't, isn't exactly, is not at all, is hardly, is far from, is anything but, is no longer, is never]
    was: [was not, wasn't, wasn't, wasn't really, was not at all, was hardly, was far from, was anything but, was never]
    are: [are not, aren't, aren't, are never, are far from]
    were: [were not, weren't, weren't, were not at all, were anything but]
    it's: [it's not, it isn't, i can't say it's, i wouldn't say it's, i don't think it's]
    feels: [doesn't feel, never feels]
    looks: [doesn't look]
    works: [doesn't work, never works, no longer works]
    worked: [didn't work, never worked]
    like: [don't like, can't say i like]
    liked: [didn't like]
    enjoyed: [didn't enjoy, can't say i enjoyed]
    recommend: [don't recommend, can't recommend, wouldn't recommend]
  unless: [not, "no", never, nothing, too, and, or, so, only, just, also, pretty, quite, rather, bit, little, still, highly, would, definitely, simply, absolutely]
fr:
  verbs:
    est: [n'est pas, n'est pas du tout, est loin d'être, n'est plus, n'est jamais, est pas]
    était: [n'était pas, n'était pas du tout, était tout sauf]
    sont: [ne sont pas, ne sont jamais, sont loin d'être]
    étaient: [n'étaient pas]
    recommande: [ne recommande pas]
  unless: [ne, n', c', pas, plus, jamais, rien, trop, et, ou, peu, assez, juste, plutôt]
de:
  verbs:
    ist: [ist nicht, ist gar nicht, ist alles andere als, ist nicht mehr, ist nie]
    war: [war nicht, war überhaupt nicht, war alles andere als, war nicht gerade]
    sind: [sind nicht, sind nie]
    waren: [waren nicht, waren alles andere als]
  unless: [nicht, kein, keine, nie, nichts, zu, und, oder, ein, eine, etwas, leider, nur, einfach]
es:
  verbs:
    es: [no es, no es nada, nunca es, ya no es]
    era: [no era, no era nada]
    fue: [no fue, no fue nada]
    está: [no está, no está nada]
    estaba: [no estaba, no estaba nada]
    son: [no son]
    recomiendo: [no recomiendo]
  unless: ["no", ni, nada, nunca, demasiado, "y", o, poco, algo, lo, bastante]
pt:
  verbs:
    é: [não é, não é nada, nunca é, está longe de ser]
    era: [não era]
    foi: [não foi, não foi nada]
    está: [não está]
    estava: [não estava, não estava nada]
    são: [não são]
    gostei: [não gostei]
    recomendo: [não recomendo]
  unless: [não, nem, nada, nunca, demais, e, ou, pouco, meio, bastante]
it:
  verbs:
    è: [non è, non è affatto, non è per niente, è tutt'altro che, non è mai]
    era: [non era, non era affatto, era tutt'altro che]
    sono: [non sono]
    erano: [non erano]
    consiglio: [non consiglio]
  unless: [non, né, mai, niente, troppo, e, o, poco, po, lo, c', abbastanza]
el:
  verbs:
    είναι: [δεν είναι, δεν είναι καθόλου, δεν είναι ποτέ, κάθε άλλο παρά]
    ήταν: [δεν ήταν, δεν ήταν καθόλου, δεν ήταν και τόσο]
  unless: [δεν, δε, όχι, ούτε, ποτέ, και, λίγο, κάπως, να, υπερβολικά]
zh:
  verbs:
    很: [不, 并不, 一点也不, 不算, 不太, 不怎么]
  unless: [不, 没, 沒, 太, 也, 还, 而, 多]
