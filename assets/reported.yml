# Figures from the two papers, by the names that the `papers` workflow gives its runs.

# Sheikh, Illina and Fohr (2017), Table III: SER and CER, by the punctuation kept.
error_rates:
  paper-cuts: {both: [0.04, null], commas: [0.16, null], neither: [0.22, null]}
  paper-labels: {both: [null, 0.33], commas: [null, 0.33], neither: [null, 0.36]}
  paper-joint: {both: [0.04, 0.31], commas: [0.15, 0.34], neither: [0.25, 0.35]}

# Medrouk and Pappa (2017), Table 2: precision, recall and F1. For `fr` these are its two
# classes' figures, since its total repeats that of `en-fr`.
f_scores:
  en: [0.92, 0.92, 0.92]
  fr: [0.94, 0.94, 0.94]
  fr-large: [0.95, 0.95, 0.95]
  el: [0.84, 0.84, 0.84]
  en-fr: [0.93, 0.92, 0.92]
  en-fr-el: [0.88, 0.88, 0.88]

# Their Table 3.
svm_accuracies: {en: 0.91, en-fr: 0.93, en-fr-el: 0.90}
