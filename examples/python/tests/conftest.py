import ferry
import numpy as np
import pytest


@pytest.fixture(scope="session")
def gpu():
    try:
        ferry.to_device(np.zeros(1), device=0)
    except RuntimeError as failure:
        if not any(words in str(failure) for words in ("no NVIDIA driver", "no usable GPU")):
            raise
        pytest.skip(str(failure))
    return 0


@pytest.fixture(params=["on_host", "on_gpu"])
def ordinal(request):
    return ferry.HOST_BACKEND if request.param == "on_host" else request.getfixturevalue("gpu")
