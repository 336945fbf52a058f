"""Numba: plain loops, one run after another. Keeps only the mean regret curve."""

from math import exp, log, sqrt
from typing import Any

import numpy as np
from numba import njit

J = njit(fastmath=True, error_model="numpy")


@J
def eps(R: int, T: int, rng: np.random.Generator) -> Any:
    c = np.zeros(T)
    for _ in range(R):
        mu = rng.standard_normal(10)
        b = mu.max()
        n = np.zeros(10)
        q = np.zeros(10)
        for t in range(T):
            if rng.random() < 0.1:
                a = int(rng.random() * 10)
            else:
                a = 0
                bv = q[0]
                for k in range(1, 10):
                    if q[k] > bv:
                        bv = q[k]
                        a = k
            n[a] += 1
            q[a] += (mu[a] + rng.standard_normal() - q[a]) / n[a]
            c[t] += b - mu[a]
    return c.sum() / R


@J
def ucb(mu: Any, R: int, T: int, rng: np.random.Generator) -> Any:
    K = len(mu)
    c = np.zeros(T)
    b = mu.max()
    L = np.sqrt(2 * np.log(np.maximum(np.arange(T), 1)))
    for _ in range(R):
        n = np.zeros(K)
        s = np.zeros(K)
        q = np.zeros(K)
        w = np.zeros(K)
        for t in range(T):
            a = t
            if t >= K:
                bv = -1.0
                for k in range(K):
                    v = q[k] + L[t] * w[k]
                    if v > bv:
                        bv = v
                        a = k
            n[a] += 1
            s[a] += rng.random() < mu[a]
            q[a] = s[a] / n[a]
            w[a] = 1 / sqrt(n[a])
            c[t] += b - mu[a]
    return c.sum() / R


@J
def ts(mu: Any, R: int, T: int, rng: np.random.Generator) -> Any:
    K = len(mu)
    c = np.zeros(T)
    b = mu.max()
    for _ in range(R):
        x = np.ones(K)
        y = np.ones(K)
        for t in range(T):
            bv = -1.0
            a = 0
            for k in range(K):
                v = rng.beta(x[k], y[k])
                if v > bv:
                    bv = v
                    a = k
            r = rng.random() < mu[a]
            x[a] += r
            y[a] += 1 - r
            c[t] += b - mu[a]
    return c.sum() / R


@J
def exp3(mu: Any, R: int, T: int, rng: np.random.Generator) -> Any:
    K = len(mu)
    c = np.zeros(T)
    b = mu.max()
    g = 0.1
    for _ in range(R):
        w = np.ones(K)
        S = float(K)
        for t in range(T):
            u = rng.random()
            f = (1 - g) / S
            a = 0
            for k in range(K - 1):
                u -= f * w[k] + g / K
                a += u > 0
            if rng.random() < mu[a]:
                o = w[a]
                w[a] *= exp(g / K / (f * o + g / K))
                S += w[a] - o
                if S > 1e100:
                    w /= S
                    S = w.sum()
            c[t] += b - mu[a]
    return c.sum() / R


@J
def klucb(mu: Any, R: int, T: int, rng: np.random.Generator) -> Any:
    K = len(mu)
    c = np.zeros(T)
    b = mu.max()
    for _ in range(R):
        n = np.zeros(K)
        s = np.zeros(K)
        for t in range(T):
            a = t
            if t >= K:
                bv = -1.0
                L = log(t)
                for k in range(K):
                    p = min(max(s[k] / n[k], 1e-9), 1 - 1e-9)
                    lim = p * log(p) + (1 - p) * log(1 - p) - L / n[k]
                    lo = p
                    h = 1 - p
                    for _ in range(14):
                        h *= 0.5
                        m = lo + h
                        if p * log(m) + (1 - p) * log(1 - m) >= lim:
                            lo = m
                    if lo > bv:
                        bv = lo
                        a = k
            n[a] += 1
            s[a] += rng.random() < mu[a]
            c[t] += b - mu[a]
    return c.sum() / R


@J
def linucb(R: int, T: int, rng: np.random.Generator) -> Any:
    K = 5
    d = 5
    th = rng.standard_normal((K, d)) / d**0.5
    reg = 0.0
    x = np.empty(d)
    v = np.empty((K, d))
    s = np.empty(K)
    m = np.empty(K)
    for _ in range(R):
        A = np.zeros((K, d, d))
        b = np.zeros((K, d))
        for k in range(K):
            for i in range(d):
                A[k, i, i] = 1
        for _ in range(T):
            for i in range(d):
                x[i] = rng.standard_normal()
            bv = -1e300
            a = 0
            for k in range(K):
                e = 0.0
                z = 0.0
                y = 0.0
                for i in range(d):
                    u = 0.0
                    for j in range(d):
                        u += A[k, i, j] * x[j]
                    v[k, i] = u
                    e += u * b[k, i]
                    z += u * x[i]
                    y += th[k, i] * x[i]
                s[k] = z
                m[k] = y
                e += sqrt(z)
                if e > bv:
                    bv = e
                    a = k
            r = m[a] + rng.standard_normal()
            f = 1 / (1 + s[a])
            reg += m.max() - m[a]
            for i in range(d):
                b[a, i] += r * x[i]
                for j in range(d):
                    A[a, i, j] -= f * v[a, i] * v[a, j]
    return reg / R
