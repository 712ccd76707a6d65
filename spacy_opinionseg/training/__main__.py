"""Run one step of `project.yml`: `python -m spacy_opinionseg.training STEP ARGUMENTS...`."""

import sys

import typer

from ..errors import InputError, MissingExtraError, require

# By name, so that a step imports only the libraries that it needs.
STEPS = {
    "fetch": ("corpora.fetch", "fetch"),
    "convert": ("corpora.convert", "convert"),
    "pieces": ("pieces", "build_pieces"),
    "teacher": ("teacher", "train_teacher"),
    "annotate": ("annotate", "annotate"),
    "extend": ("extend", "extend"),
    "assemble": ("ship", "assemble"),
    "calibrate": ("calibrate", "calibrate"),
    "ship": ("ship", "ship"),
    "evaluate": ("evaluate", "evaluate"),
    "vectors": ("papers.vectors", "keep_vectors"),
    "sheikh": ("papers.sheikh", "run_experiments"),
    "stand-ins": ("papers.stand_ins", "write_stand_ins"),
    "medrouk": ("papers.medrouk", "run_experiments"),
    "tables": ("papers.tables", "write_tables"),
}


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[1] not in STEPS:
        sys.exit(f"Name a step: {', '.join(STEPS)}.")
    module, function = STEPS[sys.argv.pop(1)]
    try:
        typer.run(getattr(require(f"{__package__}.{module}", extra="train"), function))
    except (InputError, MissingExtraError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
