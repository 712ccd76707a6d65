"""What sentiment tools often misread, in invented and model-labelled sentences."""

from importlib.resources import files
from itertools import groupby

import pytest

import spacy_opinionseg
from spacy_opinionseg.training.corpora.own_data import read_written
from spacy_opinionseg.training.evaluate import calibration_error
from spacy_opinionseg.training.texts import SIGNS

MISREAD = pytest.mark.xfail(reason="a known failure of the shipped weights")

# Each text, after the run of labels that it must get.
CASES = {
    "negation": [
        "- The towels were not clean.",
        "+ The coffee here isn't bad at all.",
        "- Le personnel n'était pas aimable.",
        "- Το κρεβάτι δεν ήταν άνετο.",
        "- Das Frühstück war nicht lecker.",
        "- La habitación no estaba limpia.",
        "- O atendimento não foi bom.",
        "- Il letto non era comodo.",
        "- 这个菜一点也不好吃。",
    ],
    "contrast": [
        "+- Gorgeous view but the walls are filthy",
        "-+ Although the wait was awful, the pasta was superb.",
        "+- le dessert était délicieux mais le serveur était désagréable",
        "+- Η θέα ήταν υπέροχη αλλά το δωμάτιο ήταν βρώμικο.",
        "-+ Die Lieferung war viel zu langsam, aber die Qualität ist super.",
        "+- La paella estaba riquísima pero el camarero fue muy maleducado.",
        "+- A tela é linda, mas a bateria é péssima.",
        "-+ La camera era sporca ma la colazione era ottima.",
        "+- 味道很好，但是送餐太慢了。",
        "+- The hotel was lovely pero la comida fue horrible",
    ],
    "idiom": [
        "- This blender cost an arm and a leg.",
        "+ The new update works like a charm.",
        "- Ce forfait coûte les yeux de la tête.",
        "- Μας έπιασαν κορόιδα.",
        "- Der Kundendienst ist unter aller Sau.",
        "- El servicio deja mucho que desear.",
        "+ Esse fone é show de bola.",
        "- Il servizio lascia molto a desiderare.",
    ],
    "emoji and emoticons": [
        "+ my new headphones 😍",
        "- the parcel came today :(",
        "- le colis est arrivé 😡",
        "+ το νέο μου κινητό 👍",
        "- das neue Update 👎",
        "+ la cena de ayer :)",
        "- 今天的外卖🤮",
    ],
    "hashtags": [
        "- Just landed in Leeds #terrible",
        "+ Saw the film last night #amazing",
        "- Ma commande de ce matin #nul",
        "+ La cena de hoy #delicioso",
        "- Meu pedido de hoje #péssimo",
    ],
    "capitals": [
        "- I DON'T LIKE THE NEW MENU",
        "+ TRÈS BON ACCUEIL",
        "- ΑΠΑΡΑΔΕΚΤΗ ΕΞΥΠΗΡΕΤΗΣΗ",
        "+ SEHR SCHÖNES ZIMMER",
    ],
    "missing accents": [
        "- tres decu par ce telephone",
        "+ πολυ νοστιμο φαγητο",
        "- la atencion fue pesima",
        "+ otimo produto",
    ],
    "plain facts": [
        "0 We arrived on Thursday and ordered two coffees.",
        "0 Le magasin ouvre à neuf heures.",
        "0 Έκανα την παραγγελία την Τρίτη.",
        "0 Ich habe das Modell in Blau bestellt.",
        "0 El tren sale a las ocho.",
        "0 Fiz o pedido na segunda-feira.",
        "0 Siamo arrivati giovedì sera.",
        "0 我是上周三下的单。",
    ],
    "complaints with no sentiment word": [
        "- it logs me out every five minutes",
        "- The handle came off after two days.",
        "- J'attends toujours mon remboursement.",
        "- Περιμέναμε μία ώρα για να παραγγείλουμε.",
        pytest.param("- Die App stürzt bei jedem Start ab.", marks=MISREAD),
        "- Nadie contesta al teléfono.",
        "- Até hoje não recebi o produto.",
        pytest.param("- Ha smesso di funzionare dopo una settimana.", marks=MISREAD),
        "- 等了两个小时才送到。",
    ],
}


@pytest.mark.parametrize("case", [case for cases in CASES.values() for case in cases])
def test_labels(nlp, case):
    signs, text = case.split(" ", 1)
    doc = nlp(text)
    runs = [label for label, _ in groupby(span.label_ for span in doc.spans["opinions"])]
    assert runs == [SIGNS[sign] for sign in signs]


def test_the_opening_example_of_sheikh_et_al():
    praise = "Comes with a stunning camera and high screen resolution. Quick wireless charging"
    complaint = "but the battery life is a spoiler."
    doc = spacy_opinionseg.load(merge=True)(f"{praise} {complaint}")
    found = [(span.text, span.label_) for span in doc.spans["opinions"]]
    assert found == [(praise, "POSITIVE"), (complaint, "NEGATIVE")]


def test_scores_are_calibrated_on_the_development_sentences(nlp):
    texts = [text for text, _ in read_written(files("spacy_opinionseg") / "written" / "dev")]
    assert calibration_error(nlp, texts) < 7
