"""The package with PyTorch, CuPy, JAX and Transformers, which need a GPU."""

import re
from pathlib import Path

import ferry
import numpy as np
import pytest

pytestmark = pytest.mark.usefixtures("gpu")


@pytest.fixture
def torch():
    return pytest.importorskip("torch")


def test_a_transformers_model_gives_the_same_logits(torch, tmp_path):
    transformers = pytest.importorskip("transformers")
    torch.manual_seed(0)
    config = transformers.LlamaConfig(
        vocab_size=4096, hidden_size=256, intermediate_size=640, num_hidden_layers=4, num_attention_heads=8
    )
    config.tie_word_embeddings = True
    make = transformers.AutoModelForCausalLM
    make.from_config(config, dtype=torch.bfloat16).save_pretrained(tmp_path, max_shard_size="3MB")
    usual = make.from_pretrained(tmp_path, dtype=torch.bfloat16).to("cuda").eval()
    ours = make.from_config(config, dtype=torch.bfloat16).to("cuda").eval()
    tokens = torch.randint(4096, (2, 64), device="cuda")
    assert not torch.equal(ours(tokens).logits, usual(tokens).logits)
    ferry.load_into(tmp_path, dict(ours.named_parameters()))
    assert torch.equal(ours(tokens).logits, usual(tokens).logits)


def test_torch_checkpoints(torch, tmp_path):
    reference = pytest.importorskip("safetensors.torch")
    tensors = {
        "turned": torch.randn(30, 70, device="cuda").bfloat16().T,
        "fp8": torch.randn(64, device="cuda").to(torch.float8_e4m3fn),
        "scalar": torch.tensor(3, device="cuda"),
    }
    path = tmp_path / "model.safetensors"
    ferry.save_file(tensors, path)
    for loaded in (reference.load_file(path, device="cuda"), ferry.load_file(path, framework="torch")):
        for name, wanted in tensors.items():
            assert loaded[name].dtype == wanted.dtype
            assert torch.equal(loaded[name].float(), wanted.float())


@pytest.mark.parametrize("pinned", [False, True])
def test_a_non_blocking_copy_waits_for_nothing(torch, pinned):
    host = torch.rand(1 << 22, pin_memory=pinned)
    result = torch.zeros(1 << 22, pin_memory=pinned)
    with torch.cuda.stream(torch.cuda.Stream()):
        device = torch.empty(1 << 22, device="cuda")
        for delay in (0, 1 << 30):  # the first round loads kernels and pins staging
            device.zero_()
            result.zero_()
            torch.cuda._sleep(delay)
            sent = ferry.copy(host, device, non_blocking=True)
            device *= 2
            arrived = ferry.copy(device, result, non_blocking=True)
            assert delay == 0 or not (sent.done() or arrived.done())
            arrived.wait()
            assert torch.equal(result, host * 2)


def test_blocks_replay_in_a_torch_graph(torch):
    host = [torch.rand(16, 256).pin_memory() for _ in range(2)]
    layers = [torch.zeros(8, 256, device="cuda") for _ in range(2)]
    spill, cache = ferry.BlockPool(host), ferry.BlockPool(layers)
    ids = torch.tensor([[0, 1], [0, 1]], device="cuda")
    ferry.copy(spill.select(ids[0]), cache.select(ids[1]))
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        ferry.copy(spill.select(ids[0]), cache.select(ids[1]), non_blocking=True)
        ferry.copy(layers[1][7], layers[0][6], non_blocking=True)
    ids.copy_(torch.tensor([[15, 3], [7, 2]]))
    graph.replay()
    assert torch.equal(layers[1][[7, 2]].cpu(), host[1][[15, 3]])
    assert torch.equal(layers[0][6].cpu(), host[1][15])


def test_a_conjugated_plane_is_refused(torch):
    with pytest.raises(ValueError, match="conjugated"):
        ferry.BlockPool([torch.zeros(4, 4, dtype=torch.complex64, device="cuda").conj()])


def test_cupy_on_many_streams():
    cupy = pytest.importorskip("cupy")
    host = np.arange(10_000, dtype="float32").reshape(100, 100)
    for step in range(40):
        with cupy.cuda.Stream(non_blocking=True):
            device = ferry.to_device(host.T, framework="cupy")
            assert np.array_equal(ferry.to_host((device + step)[::-1]), host.T[::-1] + step)


def test_two_frameworks_on_two_streams(torch):
    cupy = pytest.importorskip("cupy")
    with torch.cuda.stream(torch.cuda.Stream()):
        for value in (1, 2):
            torch.cuda._sleep(1 << 27)
            got = ferry.to_device(torch.full((1000,), value, device="cuda"), framework="cupy")
            assert cupy.all(got == value)


def test_jax(tmp_path):
    jax = pytest.importorskip("jax")
    host = np.arange(10_000, dtype="float32").reshape(100, 100)
    device = ferry.to_device(host.T, framework="jax", dtype=jax.numpy.float16)
    assert isinstance(device, jax.Array)
    assert np.array_equal(ferry.to_device(device), device)
    with pytest.raises(ValueError, match="jax_enable_x64"):
        ferry.to_device(np.array([1 << 40]), framework="jax")
    assert np.array_equal(ferry.to_host(device * 2), host.T.astype("float16") * 2)
    ferry.save_file({"w": device}, tmp_path / "w.safetensors")
    assert np.array_equal(ferry.load_file(tmp_path / "w.safetensors", framework="jax")["w"], device)
    with pytest.raises(ValueError, match="read-only"):
        ferry.copy(host, device)


@pytest.mark.usefixtures("torch")
def test_the_manual(tmp_path, monkeypatch):
    page = (Path(__file__).resolve().parents[3] / "doc" / "python.md").read_text()
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(block, names)
    assert names["back"].equal(names["host"].T.bfloat16() * 2)
    assert names["shard"]["wte"].equal(names["loaded"]["wte"][:, 16:32].half())
    assert names["layers"][3][9].any()
