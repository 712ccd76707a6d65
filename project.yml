title: Opinion segmentation and multilingual polarity
description: >-
  Trains `opinion_segmenter` and `multilingual_polarity` from public data. `all` gives a
  working pipeline in minutes, and `shipped` rebuilds the weights that the package ships.
  Both need the `train` extra. `papers` repeats the experiments of the two papers that the
  components follow, and needs the `papers` extra.

vars:
  base_url: https://raw.githubusercontent.com
  encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
  gpu_id: -1
  # Extra arguments for `spacy train`, such as "--training.max_steps 500".
  overrides: ""
  # For `papers`: any spaCy pipeline with vectors 300 wide, and how many of the ten folds to run.
  vectors: en_core_web_lg
  folds: 1
  headline_folds: 3
  step: spacy_opinionseg.training

directories: [corpus, training, metrics]

workflows:
  all: [fetch, convert, pieces, train, evaluate]
  shipped: [fetch, convert, pieces, teach, extend, distil, ship]
  papers: [fetch, convert, pieces, vectors, sheikh, stand-ins, pretrain-cnn, medrouk, tables]

commands:
  # Not under `assets`: `spacy project assets` carries on after a failed download.
  - name: fetch
    help: Download the corpora, and stop at a failed download or a wrong checksum.
    script:
      - python -m ${vars.step} fetch assets/downloads.tsv assets/downloads ${vars.base_url}

  - name: convert
    help: Convert the corpora to .spacy files, deduplicated and split.
    script:
      - python -m ${vars.step} convert assets spacy_opinionseg/written assets/downloads corpus
    deps: [assets/corpora.yml, assets/downloads.tsv, assets/segment_labels.txt, spacy_opinionseg/written]
    outputs: [corpus/dev, corpus/test]

  - name: pieces
    help: Build the subword vocabulary and its starting vectors.
    script:
      - python -m ${vars.step} pieces corpus ${vars.encoder} training/pieces.npz
    deps: [corpus/dev]
    outputs: [training/pieces.npz]

  - name: train
    help: Train both components on the labelled text alone, into training/pipeline.
    script:
      - >-
        python -m spacy train configs/segmenter.cfg --output training/segmenter
        --gpu-id ${vars.gpu_id} ${vars.overrides}
      - >-
        python -m spacy train configs/polarity.cfg --output training/polarity
        --gpu-id ${vars.gpu_id} ${vars.overrides}
      - python -m ${vars.step} assemble training/segmenter training/polarity training/pipeline
    deps: [configs/segmenter.cfg, configs/polarity.cfg, training/pieces.npz]
    outputs: [training/pipeline]

  - name: evaluate
    help: Score training/pipeline on the test split.
    script:
      - >-
        python -m ${vars.step} evaluate training/pipeline corpus/test
        spacy_opinionseg/written/dev metrics/test.json
    deps: [training/pipeline, corpus/test]
    outputs: [metrics/test.json]

  - name: teach
    help: Fine-tune both teachers and have them label real reviews. It resumes where it stopped.
    script:
      - python -m ${vars.step} teacher configs/teacher_english.cfg corpus training/teacher_english
      - python -m ${vars.step} annotate configs/teacher_english.cfg training/teacher_english corpus
      - python -m ${vars.step} teacher configs/teacher_multilingual.cfg corpus training/teacher_multilingual
      - python -m ${vars.step} annotate configs/teacher_multilingual.cfg training/teacher_multilingual corpus
    deps: [configs/teacher_english.cfg, configs/teacher_multilingual.cfg, corpus/dev]
    outputs: [corpus/train/taught]

  - name: extend
    help: Train a draft segmenter on the teachers' labels, and have it label all the reviews.
    script:
      - >-
        python -m spacy train configs/segmenter.cfg --output training/draft
        --training.train_corpus corpora.taught --training.max_steps 1000
        --gpu-id ${vars.gpu_id} ${vars.overrides}
      - python -m ${vars.step} extend training/draft/model-last corpus
    deps: [configs/segmenter.cfg, training/pieces.npz, corpus/train/taught]
    outputs: [corpus/train/drafted]

  - name: distil
    help: Train both components at length, with the teachers' labels.
    script:
      - >-
        python -m spacy train configs/segmenter.cfg --output training/shipped/segmenter
        --training.train_corpus corpora.drafted --training.max_steps 11000 --gpu-id ${vars.gpu_id} ${vars.overrides}
      - >-
        python -m spacy train configs/polish.cfg --output training/shipped/polished
        --gpu-id ${vars.gpu_id} ${vars.overrides}
      - >-
        python -m spacy train configs/polarity.cfg --output training/shipped/polarity
        --training.max_steps 12000 --gpu-id ${vars.gpu_id} ${vars.overrides}
      - >-
        python -m ${vars.step} assemble training/shipped/polished training/shipped/polarity
        training/shipped/pipeline
      - >-
        python -m ${vars.step} calibrate training/shipped/pipeline corpus/dev
        segments/labelled.* sentences/dynasent.* sentences/semeval[-2]*
    deps: [configs, training/pieces.npz, corpus/train/drafted]
    outputs: [training/shipped/pipeline]

  - name: ship
    help: Score the distilled pipeline, and put its weights in the package.
    script:
      - >-
        python -m ${vars.step} evaluate training/shipped/pipeline corpus/test
        spacy_opinionseg/written/dev metrics/shipped.json
      - python -m ${vars.step} ship training/shipped/pipeline spacy_opinionseg/weights
    deps: [training/shipped/pipeline]
    outputs: [metrics/shipped.json]

  - name: vectors
    help: Keep the word vectors that the film snippets need.
    script:
      - >-
        python -m ${vars.step} vectors ${vars.vectors}
        corpus/test/sentences/rt-polarity.en.spacy training/papers/vectors
    deps: [corpus/test]
    outputs: [training/papers/vectors]

  - name: sheikh
    help: Train and test the segmenters on pairs of film snippets. It skips finished runs.
    script:
      - >-
        python -m ${vars.step} sheikh configs/papers/experiments.yml training/papers metrics/papers
        --folds ${vars.folds} --headline-folds ${vars.headline_folds} --gpu-id ${vars.gpu_id}
    deps: [training/papers/vectors]
    no_skip: true

  - name: stand-ins
    help: Build balanced corpora of English, French and Greek reviews.
    script:
      - python -m ${vars.step} stand-ins assets assets/downloads corpus/papers
    deps: [assets/corpora.yml, assets/stand_ins.yml, assets/downloads.tsv]
    outputs: [corpus/papers]

  - name: pretrain-cnn
    help: Train the categorizer on every set but those.
    script:
      - >-
        python -m spacy train configs/papers/cnn_pretraining.cfg
        --output training/papers/pretrained-cnn --gpu-id ${vars.gpu_id} ${vars.overrides}
    deps: [configs/papers/cnn_pretraining.cfg, training/pieces.npz]
    outputs: [training/papers/pretrained-cnn]

  - name: medrouk
    help: Train and test the categorizers on those corpora. It skips finished runs.
    script:
      - >-
        python -m ${vars.step} medrouk configs/papers/experiments.yml corpus/papers
        training/papers metrics/papers --gpu-id ${vars.gpu_id}
    deps: [corpus/papers, training/papers/pretrained-cnn]
    no_skip: true

  - name: tables
    help: Set the results beside the papers', in metrics/papers/tables.md and errors.png.
    script:
      - python -m ${vars.step} tables configs/papers/experiments.yml assets/reported.yml metrics/papers
    no_skip: true
