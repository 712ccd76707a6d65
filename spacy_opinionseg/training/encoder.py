"""Make a transformer quicker to train without a GPU."""

from collections.abc import Callable
from typing import Any

from spacy import registry
from spacy.language import Language

from ..errors import require
from ..models.lstm import cpu_has_bfloat16


@registry.callbacks("spacy_opinionseg.bfloat16_encoder.v1")
def make_bfloat16_encoder(component: str = "transformer") -> Callable[[Language], Language]:
    """For `[initialize.after_init]`. Thinc's own mixed precision works only on a GPU."""

    def use_bfloat16(nlp: Language) -> Language:
        torch: Any = require("torch", extra="train")
        autocast = torch.autocast("cpu", torch.bfloat16, enabled=cpu_has_bfloat16())
        transformer: Any = nlp.get_pipe(component)
        # Only the stacked layers, whose residual sums stay float32: NumPy has no bfloat16.
        for module in transformer.model.transformer.modules():
            if isinstance(module, torch.nn.ModuleList):
                for layer in module:
                    layer.forward = autocast(layer.forward)
        return nlp

    return use_bfloat16
