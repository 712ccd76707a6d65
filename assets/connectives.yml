# Words that training puts between two clauses, or into them, by language.
#
# contrast    Opens the second of two opposite opinions. Repeats make a word likelier.
# concession  Opens the first of them.
# addition    Opens any clause.
# filler      What people say while they think.

en:
  contrast: [but, but, but, but, but, but, but, however, though, although, yet, while, except, whereas, but then, only, even though, still, that said, on the other hand]
  concession: [although, though, while, even though, even if]
  addition: [and, and, and, and, also, plus, and also, and then, so]
  filler: [um, uh, er, you know, i mean, like, well, so yeah, basically, actually, okay so]
fr:
  contrast: [mais, mais, mais, mais, mais, par contre, cependant, pourtant, en revanche, sauf que, même si, toutefois, alors que]
  concession: [même si, bien que, certes]
  addition: [et, et, et, et puis, en plus, de plus]
  filler: [euh, ben, bah, du coup, en fait, voilà, quoi]
el:
  contrast: [αλλά, αλλά, αλλά, αλλά, όμως, όμως, ωστόσο, ενώ, αν και, μόνο που, παρόλο που]
  concession: [αν και, παρόλο που, ενώ]
  addition: [και, και, και, επίσης, κι]
  filler: [ε, εε, δηλαδή, λοιπόν, ξέρεις, βασικά]
de:
  contrast: [aber, aber, aber, aber, doch, jedoch, allerdings, nur, obwohl, dafür, trotzdem]
  concession: [obwohl, auch wenn, zwar]
  addition: [und, und, und, außerdem, auch]
  filler: [äh, ähm, also, halt, naja]
es:
  contrast: [pero, pero, pero, pero, aunque, sin embargo, eso sí, en cambio, solo que]
  concession: [aunque, si bien, a pesar de que]
  addition: [y, y, y, además, también]
  filler: [eh, pues, o sea, este, sabes]
pt:
  contrast: [mas, mas, mas, mas, porém, porém, só que, no entanto, embora, contudo]
  concession: [embora, mesmo que]
  addition: [e, e, e, além disso, também]
  filler: [né, tipo, então, ahn, assim]
it:
  contrast: [ma, ma, ma, ma, però, però, tuttavia, anche se, mentre, solo che]
  concession: [anche se, sebbene, nonostante]
  addition: [e, e, e, inoltre, poi]
  filler: [ehm, cioè, allora, tipo, insomma]
zh:
  contrast: [但是, 但是, 但, 不过, 可是, 就是, 只是, 然而]
  concession: [虽然, 尽管]
  addition: [而且, 并且, 还有, 另外]
  filler: [嗯, 那个, 呃, 然后]
ja: {contrast: [が, けど, でも, しかし, ただ], addition: [そして, また], filler: [えーと, あの, まあ]}
nl: {contrast: [maar, maar, echter, alleen], concession: [hoewel], addition: [en, ook]}
ru: {contrast: [но, но, однако, зато, а вот], concession: [хотя], addition: [и, также]}
pl: {contrast: [ale, ale, jednak, natomiast], concession: [chociaż], addition: [i, a także]}
cs: {contrast: [ale, ale, avšak, jenže], concession: [i když], addition: [a, navíc]}
sk: {contrast: [ale, avšak], concession: [hoci], addition: [a]}
hr: {contrast: [ali, međutim], concession: [iako], addition: [i]}
ca: {contrast: [però, tot i que], addition: [i, a més]}
da: {contrast: [men, dog], concession: [selvom], addition: [og]}
sv: {contrast: [men, dock], concession: [även om], addition: [och]}
tr: {contrast: [ama, fakat, ancak], addition: [ve, ayrıca]}
id: {contrast: [tapi, tetapi, namun], concession: [meskipun], addition: [dan]}
vi: {contrast: [nhưng, tuy nhiên], concession: [mặc dù], addition: [và]}
ar: {contrast: [لكن, ولكن, بس], concession: [رغم أن], addition: [و]}
hi: {contrast: [लेकिन, मगर], concession: [हालांकि], addition: [और]}
ko: {contrast: [하지만, 그런데, 근데], addition: [그리고]}
th: {contrast: [แต่], addition: [และ]}
