# The systems that `spacy project run papers` trains.
#
# config       A config in this folder, and the overrides that `spacy train` is given with it.
# keep         The checkpoint that is tested. Left out, it is the best on the development part.
# punctuation  Which of full stops and commas the pairs keep: a row of Table III each.
# tasks        The one task that a segmenter learns. Left out, it learns both.
# is_headline  It runs on more folds than the rest.

sheikh:
  # The paper's "dropout probability of 0.7" gives its figures only as the share of words kept.
  - &paper
    name: paper-cuts
    title: Paper's model, segmentation only
    config: sheikh.cfg
    overrides: {components.opinion_segmenter.model.embed.word_dropout: 0.3}
    punctuation: &all [both, commas, neither]
    tasks: [cuts]
  - <<: *paper
    name: paper-labels
    title: Paper's model, classification only
    tasks: [labels]
  - <<: *paper
    name: paper-joint
    title: Paper's model, joint
    tasks: [cuts, labels]
    is_headline: true
  - name: paper-literal
    title: Paper's model, joint, 70% of words dropped
    config: sheikh.cfg
    punctuation: [neither]
  - name: bilstm
    title: Our BiLSTM
    config: bilstm.cfg
    punctuation: *all
    is_headline: true
  - name: roberta
    title: RoBERTa and our BiLSTM
    config: roberta.cfg
    punctuation: [neither]

medrouk:
  - name: paper-cnn
    title: Paper's CNN
    config: medrouk.cfg
    keep: model-last
  - name: cnn
    title: Our CNN
    config: cnn.cfg
    keep: model-last
