# Reviews that stand in for Medrouk and Pappa's, which were never published.

# For each language, domains in the order of their use. A domain gives as many positive reviews
# as negative ones, so that it never gives the label away. Three stars count as neither.
domains:
  en:
    restaurants: [yelp-cs6501]
    hotels: [tripadvisor-lara]
  fr:
    restaurants:
      - fr-resto-lyon-adjaro
      - fr-resto-lyon-collin
      - fr-resto-lyon-friands
      - fr-resto-aspects-ftdataset
      - fr-resto-paris-gabagnou
    insurance: [fr-insurance]
    books and films: [webis-cls-de-fr]
  el:
    shops: [el-skroutz-shops]

# The paper's six corpora, and their reviews in each language. Where there are fewer, all are used.
corpora:
  en: {en: 20000}
  fr: {fr: 20000}
  fr-large: {fr: 45000}
  en-fr: {en: 20000, fr: 20000}
  el: {el: 2600}
  en-fr-el: {en: 2400, fr: 2400, el: 2400}

# Sets that only these experiments use, described as in corpora.yml.
sets:
  - &collin
    name: fr-resto-lyon-collin
    credit: hugocollin/nlp_text_mining
    licence: none stated
    kind: reviews
    language: fr
    files: .*_reviews.csv
    format: table
    options: {text: review, label: rating}
    labels: &stars {"1": NEGATIVE, "2": NEGATIVE, "4": POSITIVE, "5": POSITIVE}
  - <<: *collin
    files: avis_restaurants.csv
    options: {delimiter: ";", text: review, label: rating}
  - name: fr-resto-paris-gabagnou
    credit: Gabagnou and Rehoune, 2023
    licence: none stated
    kind: reviews
    language: fr
    format: rated_snippets
    labels: *stars
