from .functional import attention, next_token_loss, rotate, softmax

__all__ = ["attention", "next_token_loss", "rotate", "softmax"]
