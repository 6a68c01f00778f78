"""Train the convolutional network with PyTorch, on a CPU or a GPU.

python -m data.recipes.convnet pendigits-train.jsonl.gz
"""

import sys
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.fusion import fuse_conv_bn_eval

from core.digits import DATA, load_digits
from core.pixels import MNIST_SIDE, SIDE, resizing_matrix, to_pictures

from .convnet_examples import examples

EPOCHS = 40
BATCH = 128
RECORDED = 200  # test digits whose outputs are kept, to check the NumPy forward pass against


def layers() -> nn.Sequential:
    def convolution(inputs: int, outputs: int, size: int) -> list[nn.Module]:
        return [nn.Conv2d(inputs, outputs, size), nn.BatchNorm2d(outputs), nn.ReLU()]

    return nn.Sequential(
        *convolution(1, 32, 5),  # 16x16
        nn.MaxPool2d(2),  # 8x8
        *convolution(32, 64, 3),  # 6x6
        *convolution(64, 96, 3),  # 4x4
        *convolution(96, 192, 4),  # 1x1: a dense layer
        nn.Dropout(0.2),
        nn.Conv2d(192, 11, 1),  # ten digits, and "not a digit"
        nn.Flatten(),
    )


def augment(pictures: Tensor, strength: float) -> Tensor:
    """Turn, stretch, shift and bend 28x28 pictures, then shrink them as the course did."""
    count = len(pictures)
    spread = torch.tensor([[0.11, 0.13, 0.05], [0.11, 0.07, 0.05]])
    affine = torch.eye(2, 3) + strength * spread * torch.randn(count, 2, 3)
    grid = functional.affine_grid(affine, list(pictures.shape), align_corners=False)
    bend = strength * 0.055 * torch.randn(count, 2, 5, 5)
    grid += functional.interpolate(bend, MNIST_SIDE, mode="bilinear").permute(0, 2, 3, 1)
    M = torch.tensor(resizing_matrix(MNIST_SIDE, SIDE), dtype=torch.float32)
    return M @ functional.grid_sample(pictures / 255, grid, align_corners=False) @ M.T


def train(pictures: Tensor, labels: Tensor) -> nn.Sequential:
    device = "cuda" if torch.cuda.is_available() else "cpu"
    network = layers().to(device, memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    steps = len(labels) // BATCH
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, EPOCHS * steps, pct_start=0.15)
    for epoch in range(EPOCHS):
        strength = 1.0 if epoch < 0.85 * EPOCHS else 0.5
        total = 0.0
        for batch in torch.randperm(len(labels))[: steps * BATCH].split(BATCH):
            inputs = augment(pictures[batch], strength).to(device)
            with torch.autocast(device, torch.bfloat16):
                scores = network(inputs)
            truth = labels[batch].to(device)
            loss = functional.cross_entropy(scores.float(), truth, label_smoothing=0.02)
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
            total += loss.item()
        print(f"epoch {epoch + 1}: loss {total / steps:.4f}", flush=True)
    return network.cpu().eval()


def save(network: nn.Sequential) -> None:
    """Fold each normalisation into its convolution, so that NumPy needs only weights and biases."""
    torch.set_grad_enabled(False)
    convolutions: list[nn.Conv2d] = []
    for layer in network:
        if isinstance(layer, nn.Conv2d):
            convolutions.append(layer)
        elif isinstance(layer, nn.BatchNorm2d):
            convolutions[-1] = fuse_conv_bn_eval(convolutions[-1], layer)
    arrays = {}
    for index, convolution in enumerate(convolutions):
        arrays[f"filters{index}"] = convolution.weight.permute(2, 3, 1, 0).contiguous().numpy()
        arrays[f"biases{index}"] = convolution.bias.numpy()
    np.savez_compressed(DATA / "convnet.npz", **arrays)
    pictures = to_pictures(load_digits("test")[:RECORDED].X)[:, None]
    scores = network(torch.tensor(pictures, dtype=torch.float32))
    np.save(DATA / "recipes" / "convnet_scores.npy", scores.numpy())


if __name__ == "__main__":
    torch.manual_seed(0)
    all_pictures, all_labels = examples(Path(sys.argv[1]))
    save(train(torch.tensor(all_pictures)[:, None], torch.tensor(all_labels)))
