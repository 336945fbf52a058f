"""Numpy: float64, vectorised across runs. Keeps only the mean regret curve."""

from typing import Any

import numpy as np


def _run(
    mu: Any, R: int, T: int, choose: Any, update: Any, rng: np.random.Generator, gauss: bool = False
) -> Any:
    K = mu.shape[-1]
    mu = np.broadcast_to(mu, (R, K))
    m = mu.ravel()
    base = np.arange(R) * K
    best = mu.max(1).mean()
    curve = np.empty(T)
    for t in range(T):
        i = base + choose(t)
        x = m[i]
        update(i, x + rng.standard_normal(R) if gauss else (rng.random(R) < x).astype(float))
        curve[t] = best - x.mean()
    return curve.sum()


def _means(R: int, K: int) -> Any:
    n = np.zeros((R, K))
    q = np.zeros((R, K))
    nf, qf = n.ravel(), q.ravel()

    def up(i: Any, r: Any) -> Any:
        c = nf[i] + 1
        nf[i] = c
        o = qf[i]
        qf[i] = o + (r - o) / c

    return n, q, up


def eps(R: int, T: int, rng: np.random.Generator, K: int = 10) -> Any:
    _, q, up = _means(R, K)

    def ch(t: Any) -> Any:
        a = q.argmax(1)
        e = np.flatnonzero(rng.random(R) < 0.1)
        a[e] = rng.integers(K, size=e.size)
        return a

    return _run(rng.standard_normal((R, K)), R, T, ch, up, rng, True)


def ucb(mu: Any, R: int, T: int, rng: np.random.Generator) -> Any:
    K = len(mu)
    n, q, up = _means(R, K)
    w = np.zeros((R, K))
    wf, nf = w.ravel(), n.ravel()

    def up2(i: Any, r: Any) -> Any:
        up(i, r)
        wf[i] = 1 / np.sqrt(nf[i])

    return _run(
        mu, R, T, lambda t: t if t < K else (q + np.sqrt(2 * np.log(t)) * w).argmax(1), up2, rng
    )


def ts(mu: Any, R: int, T: int, rng: np.random.Generator) -> Any:
    a = np.ones((R, len(mu)))
    b = a.copy()
    af, bf = a.ravel(), b.ravel()

    def up(i: Any, r: Any) -> Any:
        af[i] += r
        bf[i] += 1 - r

    return _run(mu, R, T, lambda t: rng.beta(a, b).argmax(1), up, rng)


def exp3(mu: Any, R: int, T: int, rng: np.random.Generator, g: float = 0.1) -> Any:
    K = len(mu)
    w = np.ones((K, R))
    ar = np.arange(R)
    st = {}

    def ch(t: Any) -> Any:
        np.divide(w, w.sum(0), out=w)
        p = (1 - g) * w + g / K
        u = rng.random(R)
        a = np.zeros(R, int)
        for k in range(K - 1):
            u -= p[k]
            a += u > 0
        st["j"] = j = a * R + ar
        st["p"] = p.ravel()[j]
        return a

    def up(i: Any, r: Any) -> Any:
        w.ravel()[st["j"]] *= np.exp(g / K * r / st["p"])

    return _run(mu, R, T, ch, up, rng)


def klucb(
    mu: Any, R: int, T: int, rng: np.random.Generator
) -> Any:  # 14 bisections: tolerance 1e-4, as SMPyBandits
    K = len(mu)
    n, q, up = _means(R, K)

    def ch(t: Any) -> Any:
        if t < K:
            return t
        p = np.clip(q, 1e-12, 1 - 1e-12)
        o = 1 - p
        lim = p * np.log(p) + o * np.log(o) - np.log(t) / n
        lo = p.copy()
        h = o.copy()
        for _ in range(14):
            h *= 0.5
            m = lo + h
            lo += h * (p * np.log(m) + o * np.log(1.000000000000001 - m) >= lim)
        return lo.argmax(1)

    return _run(mu, R, T, ch, up, rng)


def linucb(
    R: int, T: int, rng: np.random.Generator, K: int = 5, d: int = 5
) -> Any:  # disjoint, alpha 1, one shared context per round, Sherman-Morrison
    th = rng.standard_normal((K, d)) / d**0.5
    A = np.tile(np.eye(d), (R, K, 1, 1))
    b = np.zeros((R, K, d))
    ar = np.arange(R)
    reg = 0
    for _ in range(T):
        x = rng.standard_normal((R, d))
        v = (A.reshape(R, K * d, d) @ x[:, :, None]).reshape(R, K, d)
        s = np.einsum("rkd,rd->rk", v, x)
        a = (np.einsum("rkd,rkd->rk", v, b) + np.sqrt(s)).argmax(1)
        m = x @ th.T
        ma = m[ar, a]
        r = ma + rng.standard_normal(R)
        u = v[ar, a]
        A[ar, a] -= np.einsum("ri,rj->rij", u / (1 + s[ar, a])[:, None], u)
        b[ar, a] += r[:, None] * x
        reg += (m.max(1) - ma).mean()
    return reg
