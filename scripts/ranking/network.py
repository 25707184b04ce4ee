"""Fits the network of the solver's `Ranking` to examples, by gradient descent."""

import numpy as np

TABLES, DIGITS, UNITS = 12, 9, 16
ROWS = TABLES * DIGITS**3
EPOCHS, EXAMPLES_A_BATCH, RATE = 8, 256, 0.01
# The weight decay of each of `Network.parts`, and then of the output.
DECAYS = 10, 1, 1, 1, 0.2, 0.2, 0.2, 0
# Added to Adam's divisor. It is large, so that a row which is seldom seen moves slowly.
DAMPING = 0.5
# The tables are stored as whole 32nds. The output's scale makes a rating eighths of a bit.
TABLE_SCALE = 32
OUTPUT_SCALE = 8 / np.log(2) * 256 / TABLE_SCALE


class Batch:
    """Some examples, with the rows of all their moves in one array."""

    def __init__(self, examples):
        self.clues = np.concatenate([example.clues for example in examples])
        self.sizes = np.array([len(example.clues) for example in examples])
        self.right = np.cumsum(self.sizes) - self.sizes
        # Each wrong move that was kept also stands for those that were left out.
        self.counts = np.repeat([1 / example.share for example in examples], self.sizes)
        self.counts[self.right] = 1

    def chances(self, ratings):
        highest = np.repeat(np.maximum.reduceat(ratings, self.right), self.sizes)
        odds = np.exp(ratings - highest) * self.counts
        return odds / np.repeat(np.add.reduceat(odds, self.right), self.sizes)


class Network:
    """Each table is a sum of parts for every triple, pair and digit, so rare rows borrow."""

    def __init__(self, dice):
        n = DIGITS
        triples_and_pairs = (n, n, n), (n, n, 1), (n, 1, n), (1, n, n)
        digits = (n, 1, 1), (1, n, 1), (1, 1, n)
        self.parts = [np.zeros((TABLES, *shape, UNITS)) for shape in triples_and_pairs]
        self.parts += [dice.normal(0, 0.1, (TABLES, *shape, UNITS)) for shape in digits]
        self.output = np.where(np.arange(UNITS) % 2, 0.5, -0.5)

    def table(self):
        return sum(self.parts).reshape(ROWS, UNITS)

    def slopes(self, batch):
        """The gradient of the cross-entropy, for each part and then for the output."""
        table = self.table()
        hidden = np.maximum(sum(table[rows] for rows in batch.clues.T), 0)
        error = batch.chances((hidden * self.output).sum(1))
        error[batch.right] -= 1
        units = error[:, None] * self.output * (hidden > 0)
        rows, clues = batch.clues.ravel().astype(np.intp), batch.clues.shape[1]
        columns = [np.bincount(rows, np.repeat(unit, clues), ROWS) for unit in units.T]
        table = np.stack(columns, 1).reshape(self.parts[0].shape)
        summed = [tuple(np.flatnonzero(np.array(part.shape) == 1)) for part in self.parts]
        output = (error[:, None] * hidden).sum(0)
        return [*(table.sum(axes, keepdims=True) for axes in summed), output]

    def as_bytes(self, seen_rows):
        """The weights as `Ranking` reads them. Rows that no example has are left at 0."""
        stored = np.zeros((ROWS + 1, UNITS))
        stored[seen_rows] = self.table()[seen_rows] * TABLE_SCALE
        stored[ROWS] = self.output * OUTPUT_SCALE
        return np.rint(stored).clip(-127, 127).astype(np.int8).tobytes()


def fit(examples):
    """Train with Adam, at a rate that falls to nothing, and return the weights as bytes."""
    dice = np.random.default_rng(0)
    shuffled = [examples[i] for i in dice.permutation(len(examples))]
    starts = range(0, len(shuffled), EXAMPLES_A_BATCH)
    batches = [Batch(shuffled[start : start + EXAMPLES_A_BATCH]) for start in starts]
    network = Network(dice)
    weights = [*network.parts, network.output]
    means, squares = ([np.zeros_like(each) for each in weights] for _ in range(2))
    steps = EPOCHS * len(batches)
    for step in range(steps):
        rate = RATE * min((step + 1) / 100, 1 - step / steps)
        slopes = network.slopes(batches[step % len(batches)])
        for weight, slope, mean, square, decay in zip(
            weights, slopes, means, squares, DECAYS, strict=True
        ):
            mean += 0.1 * (slope - mean)
            square += 0.005 * (slope * slope - square)
            weight -= rate * (mean / (np.sqrt(square) + DAMPING) + decay * weight)
        np.clip(network.output, -127 / OUTPUT_SCALE, 127 / OUTPUT_SCALE, out=network.output)
    return network.as_bytes(np.unique(np.concatenate([batch.clues for batch in batches])))
