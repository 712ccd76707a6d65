# The public data sets. downloads.tsv pins each file's address and checksum.
#
# name            The folder under assets/downloads. A set may have several entries.
# kind            reviews (a label for a whole text), sentences, or segments (labelled clauses).
# files           A pattern for the files to read. It may capture a `language` and a `label`.
# format, options A parser in spacy_opinionseg/training/corpora/formats.py, and its arguments.
# labels          Each published label, in lower case, and what it means here. Others are unusable.
#                 `none` stands for a text in which the annotators marked nothing.
# split           Where the whole entry goes. Left out, it is split 90/5/5.
# tokenised       The text has spaces before punctuation, which are taken out.
# most_per_label  A cap, for large sets that lean to one label.
#
# Of duplicate texts the first stays, so the richer annotation comes first.

label_maps:
  - &stars
    "1": NEGATIVE
    "2": {NEGATIVE: 0.85, NEUTRAL: 0.15}
    "3": {NEUTRAL: 0.6, POSITIVE: 0.2, NEGATIVE: 0.2}
    "4": {POSITIVE: 0.9, NEUTRAL: 0.1}
    "5": POSITIVE
  - &polar {positive: POSITIVE, negative: NEGATIVE, pos: POSITIVE, neg: NEGATIVE}
  - &named {positive: POSITIVE, negative: NEGATIVE, neutral: NEUTRAL}
  # These sets mark opinions on listed aspects only, so an unmarked sentence may still hold one.
  - &aspects {<<: *polar, neutral: NEUTRAL, none: {NEUTRAL: 0.8, POSITIVE: 0.1, NEGATIVE: 0.1}}
  - &binary {"0": NEGATIVE, "1": POSITIVE}
  - &signed {"-1": NEGATIVE, "0": NEUTRAL, "1": POSITIVE}
  - &tweets {"0": NEGATIVE, "1": NEUTRAL, "2": POSITIVE}
  - &clauses {"+": POSITIVE, "-": NEGATIVE, "0": NEUTRAL}

sets:
  # Never trained on

  - &spot
    name: spot
    credit: Angelidis and Lapata, 2018
    licence: none stated
    kind: segments
    language: en
    split: test
    files: spot-yelp13-edus.txt
    format: labelled_clauses
    tokenised: true
    labels: {<<: *clauses, rated 0: NEGATIVE, rated 1: NEGATIVE, rated 3: POSITIVE, rated 4: POSITIVE}
  - <<: *spot
    files: spot-imdb-edus.txt
    labels:
      <<: *clauses
      rated 0: NEGATIVE
      rated 1: NEGATIVE
      rated 2: NEGATIVE
      rated 3: NEGATIVE
      rated 6: POSITIVE
      rated 7: POSITIVE
      rated 8: POSITIVE
      rated 9: POSITIVE
  - name: rt-polarity
    credit: Pang and Lee, 2005
    licence: none stated
    kind: sentences
    language: en
    split: test
    files: rt-polarity\.(?P<label>pos|neg)
    format: pattern
    options: {regex: "^(?P<text>.+)$", encoding: cp1252}
    tokenised: true
    labels: *polar
  - name: fr-allocine-sample
    credit: PhilippeMARTINS/projet-sentiment-allocine
    licence: none stated
    kind: reviews
    language: fr
    split: test
    format: table
    options: {text: texte, label: note}
    labels:
      {"0.5": NEGATIVE, "1": NEGATIVE, "1.5": NEGATIVE, "2": NEGATIVE, "2.5": NEUTRAL, "3": NEUTRAL,
       "3.5": NEUTRAL, "4": POSITIVE, "4.5": POSITIVE, "5": POSITIVE}
  - name: pt-b2w-10k
    credit: Real, Oshiro and Mafra, 2019
    licence: none stated in this copy; reported as CC BY-NC-SA 4.0
    kind: reviews
    language: pt
    split: test
    format: table
    options: {text: review_text, label: overall_rating}
    labels: *stars
  - name: ja-jrte-pn
    credit: megagonlabs/jrte-corpus
    licence: CC BY-NC-SA 4.0
    kind: reviews
    language: ja
    split: test
    format: table
    options: {delimiter: "\t", quoted: false, columns: [id, label, text], text: text, label: label}
    labels: *signed
  - &semeval2016
    name: semeval2016-restaurants
    credit: Pontiki et al., 2016
    licence: CC BY-NC-ND 4.0
    kind: sentences
    split: test
    files: (?P<language>fr)/.*
    format: aspect_xml
    labels: *aspects

  # Opinion phrases

  - &aste
    name: aste-v2
    credit: Xu, Li, Lu and Bing, 2020
    licence: none stated
    kind: sentences
    language: en
    split: test
    files: .*/test.*
    format: triplets
    tokenised: true
    labels: *polar
  - {<<: *aste, split: dev, files: .*/dev.*}
  - {<<: *aste, split: train, files: .*/train.*}
  - &dmaste
    <<: *aste
    name: dmaste
    credit: Xu et al., 2023
    licence: MIT
    kind: reviews
  - {<<: *dmaste, split: dev, files: .*/dev.*}
  - {<<: *dmaste, split: train, files: .*/train.*}
  - &oats
    name: oats
    credit: Chebolu, Dernoncourt, Lipka and Solorio, 2024
    licence: none stated
    kind: sentences
    language: en
    files: (Amazon|Hotels).*
    format: aspect_xml
    tokenised: true
    labels: *aspects
  # Online courses are the domain that development keeps out of training.
  - {<<: *oats, split: dev, files: Coursera.xml}
  - name: semeval2022-ssa
    credit: Barnes et al., 2022
    licence: none stated
    kind: sentences
    files: \w+_(?P<language>es|ca)/.*
    format: polar_expressions
    tokenised: true
    labels: *aspects
  - &dimabsa
    name: dimabsa2026-ja-zh
    credit: Lee et al., 2026
    licence: none stated
    kind: sentences
    language: ja
    files: jpn/.*
    format: quadruplets
    labels: *polar
  - {<<: *dimabsa, language: zh, files: zho/.*}

  # Sentences

  - name: m-absa
    credit: Wu et al., 2025
    licence: none stated
    kind: sentences
    files: (food|hotel|laptop|phone|restaurant)/en/.*
    format: translated_triplets
    options:
      languages: [ar, da, de, es, fr, hi, hr, id, ja, ko, nl, pt, ru, sk, sv, th, tr, vi, zh]
    tokenised: true
    # Many unmarked sentences here hold plain opinions.
    labels: {<<: *polar, none: {NEUTRAL: 0.6, POSITIVE: 0.2, NEGATIVE: 0.2}}
  - name: semeval-absa
    credit: Pontiki et al., 2014, 2015 and 2016
    licence: none stated in these copies
    kind: sentences
    language: en
    format: aspect_xml
    files: 201[56]/.*|2014/Restaurants.*
    labels: *aspects
  - <<: *semeval2016
    licence: none stated for the data
    split: null
    files: (?P<language>es|nl|tr)/.*
  - <<: *semeval2016
    name: semeval2016-restaurants-ru
    licence: none stated for the data
    language: ru
    split: null
    files: .*
  - name: cs-restaurants-absa
    credit: Šmíd, Přibáň, Pražák and Král, 2024
    licence: none stated for the data
    kind: sentences
    language: cs
    format: aspect_xml
    labels: *aspects
  - name: mams
    credit: Jiang, Chen, Xu, Ao and Yang, 2019
    licence: Apache-2.0
    kind: sentences
    language: en
    files: MAMS-ACSA/.*
    format: aspect_xml
    labels: *polar
  - name: dynasent
    credit: Potts, Wu, Geiger and Kiela, 2020
    licence: CC BY 4.0
    kind: sentences
    language: en
    files: dynasent.*
    format: table
    options: {text: sentence, label: gold_label}
    labels: *named
  - name: pros-cons
    credit: Ganapathibhotla and Liu, 2008
    licence: CC BY 4.0
    kind: sentences
    language: en
    format: pattern
    options:
      member: pros_cons/IntegratedPros.txt
      encoding: latin-1
      regex: <(?P<label>Pros)>(?P<text>.+)</Pros>
    labels: {pros: POSITIVE}
    most_per_label: 8000
  - name: pros-cons
    credit: Ganapathibhotla and Liu, 2008
    licence: CC BY 4.0
    kind: sentences
    language: en
    format: pattern
    options:
      member: pros_cons/IntegratedCons.txt
      encoding: latin-1
      # "None so far" is no complaint.
      regex: (?i)<(?P<label>Cons)>(?![^<]*\b(?:none|nothing|n/a|any|yet|cons?)\b)(?P<text>.+)</Cons>
    labels: {cons: NEGATIVE}
    most_per_label: 8000
  - name: it-absita2018
    credit: Basile, Basile, Croce and Polignano, 2018
    licence: none stated
    kind: sentences
    language: it
    format: table
    options: {delimiter: ";", text: sentence, flags: '\w+_(positive|negative)'}
    labels: *polar
  - name: pl-polemo2-medicine
    credit: Kocoń, Miłkowski and Zaśko-Zielińska, 2019
    licence: none stated in this copy
    kind: sentences
    language: pl
    format: pattern
    options: {regex: '^(?P<text>.+) __label__z_(?P<label>\w+)$'}
    tokenised: true
    labels: {plus_m: POSITIVE, minus_m: NEGATIVE, zero: NEUTRAL}
    most_per_label: 3000
  - name: tweeteval-sentiment
    credit: Rosenthal, Farra and Nakov, 2017; Barbieri et al., 2020
    licence: no restrictions; Twitter's terms may apply
    kind: sentences
    language: en
    files: .*_text.txt
    format: parallel_lines
    labels: *tweets
    most_per_label: 3200
  - &umsab
    name: umsab
    credit: Barbieri, Espinosa Anke and Camacho-Collados, 2022
    licence: Apache-2.0; the source sets' and Twitter's terms may apply
    kind: sentences
    files: (?P<language>ar|fr|it)\w+/.*_text.txt
    format: parallel_lines
    labels: *tweets
  - {<<: *umsab, language: de, files: german/.*_text.txt}
  - {<<: *umsab, language: es, files: spanish/.*_text.txt}
  - {<<: *umsab, language: pt, files: portuguese/.*_text.txt}

  # Reviews

  - name: yelp-cs6501
    credit: Hongning Wang's CS6501 course, University of Virginia
    licence: none stated
    kind: reviews
    language: en
    format: table
    options: {key: Reviews, text: Content, label: Overall}
    labels: *stars
    most_per_label: 6000
  - name: tripadvisor-lara
    credit: Wang, Lu and Zhai, 2010
    licence: none stated
    kind: reviews
    language: en
    format: pattern
    options: {regex: '^<Content>(?!.*showReview\()(?P<text>.+)\n<Date>.*\n<Rating>(?P<label>\d)'}
    labels: *stars
    most_per_label: 4500
  - name: amazon-hatn
    credit: Li, Wei, Zhang and Yang, 2018
    licence: none stated for the data
    kind: reviews
    language: en
    files: \w+/review_(?P<label>\w+)
    format: pattern
    options: {regex: "^(?P<text>.+)$"}
    labels: *polar
  - name: android-apps
    credit: amitt001/Android-App-Reviews-Dataset
    licence: none stated
    kind: reviews
    language: en
    files: (?P<label>\w+)10k.txt
    format: pattern
    options: {regex: "^(?P<text>.+)$"}
    labels: *polar
  - name: cebab
    credit: Abraham et al., 2022
    licence: CC BY 4.0
    kind: reviews
    language: en
    format: table
    options:
      member: CEBaB-v1.1/train_inclusive.json
      text: description
      label: review_majority
      group: original_id
    labels: *stars
  - name: fr-resto-lyon-adjaro
    credit: Adjaro/TripAdvisor-NLP-Analysis
    licence: none stated
    kind: reviews
    language: fr
    format: table
    options: {key: avis, text: review, label: nb_etoiles}
    labels: *stars
  - name: fr-resto-lyon-friands
    credit: berangerthomas/Friands
    licence: none stated
    kind: reviews
    language: fr
    format: table
    options: {text: contenu_avis, label: note_restaurant}
    labels: *stars
  - name: fr-resto-aspects-ftdataset
    credit: ChrysalideFI/Text-classification-for-sentiment-analysis
    licence: none stated
    kind: reviews
    language: fr
    format: table
    options: {delimiter: "\t", text: Avis, label: Note}
    labels: *stars
  - name: fr-insurance
    credit: Shins0o/nlp-project
    licence: none stated
    kind: reviews
    language: fr
    format: table
    options: {text: avis, label: note}
    labels: *stars
  - name: webis-cls-de-fr
    credit: Prettenhofer and Stein, 2010
    licence: none stated
    kind: reviews
    files: (?P<language>de|fr)/.*
    format: table
    options: {text: text, label: rating}
    labels: *stars
  - name: de-yelp-restaurants
    credit: anagarlau/yelp-rating-predictor
    licence: none stated
    kind: reviews
    language: de
    format: table
    options: {text: Comment, label: Rating}
    labels: *stars
  - name: el-skroutz-shops
    credit: Nikos Fragkis's Skroutz shop reviews
    licence: none stated
    kind: reviews
    language: el
    format: table
    options: {text: review, label: label}
    labels: *polar
  - name: el-phones-and-tweets
    credit: jerbarnes/typology_of_crosslingual
    licence: none stated
    kind: reviews
    language: el
    format: table
    options: {columns: [label, text], text: text, label: label}
    labels: *binary
  - name: es-hotels-ahr
    credit: Andalusian Hotel Reviews, split by molkrovic/Hotel_reviews_classification
    licence: none stated
    kind: reviews
    language: es
    files: sentences_(?P<label>\d)_.*
    format: table
    options: {text: text, group: review_index, join: ". "}
    labels: *stars
  - name: pt-books-amazon-br
    credit: larifeliciana/books-reviews-portuguese
    licence: none stated
    kind: reviews
    language: pt
    files: books_pt_(?P<label>\w+)
    format: pattern
    options: {regex: "^(?P<text>.+)$"}
    labels: *polar
  - name: zh-waimai
    credit: SophonPlus/ChineseNlpCorpus
    licence: none stated
    kind: reviews
    language: zh
    format: table
    options: {text: review, label: label}
    labels: *binary
  - name: zh-hotels
    credit: Tan Songbo's ChnSentiCorp, from SophonPlus/ChineseNlpCorpus
    licence: none stated
    kind: reviews
    language: zh
    format: table
    options: {text: review, label: label}
    labels: *binary
  - name: ar-restaurants
    credit: ElSahar and El-Beltagy, 2015
    licence: none stated
    kind: reviews
    language: ar
    format: table
    options: {text: text, label: polarity}
    labels: *signed
    most_per_label: 2700
  - name: id-smsa
    credit: Purwarianti and Crisdayanti, 2019
    licence: Apache-2.0
    kind: reviews
    language: id
    format: table
    options: {delimiter: "\t", quoted: false, columns: [text, label], text: text, label: label}
    tokenised: true
    labels: *named
    most_per_label: 3000
