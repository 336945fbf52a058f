"""JAX: float32, arms-major, one-hot updates, lax.scan over rounds. Keeps only the mean regret."""

from typing import Any

import jax
import jax.numpy as jnp
import numpy as np


def amax(v: Any) -> Any:
    b = v[0]
    a = jnp.zeros(v.shape[1], jnp.int32)
    for k in range(1, len(v)):
        a = jnp.where(v[k] > b, k, a)
        b = jnp.maximum(b, v[k])
    return a


def build(W: str, mu: Any, R: int, T: int) -> Any:
    K = len(mu)
    ks = jnp.arange(K)[:, None]

    def sim(key: Any) -> Any:
        k0, k1, k2 = jax.random.split(key, 3)
        m = (
            jax.random.normal(k0, (K, R))
            if W == "A"
            else jnp.broadcast_to(jnp.float32(mu)[:, None], (K, R))
        )
        best = m.max(0).mean()
        z = (jax.random.normal if W == "A" else jax.random.uniform)(k1, (T, R))
        u = jax.random.uniform(k2, (T, R)) if W in "AD" else jnp.zeros(T)

        def step(c: Any, x: Any) -> Any:
            n, s = c
            t, z, u = x
            if W == "A":
                a = jnp.where(
                    u < 0.1, jnp.minimum((u * 100).astype(int), K - 1), amax(s / jnp.maximum(n, 1))
                )
            elif W == "B":
                a = jnp.where(t < K, t, amax(s / n + jnp.sqrt(2 * jnp.log(t) / n)))
            elif W == "E":
                p = jnp.clip(s / n, 1e-6, 1 - 1e-6)
                o = 1 - p
                lim = p * jnp.log(p) + o * jnp.log(o) - jnp.log(t) / n

                def bis(i: Any, c: Any) -> Any:
                    lo, h = c
                    h = h * 0.5
                    q = lo + h
                    return jnp.where(p * jnp.log(q) + o * jnp.log(1 - q) >= lim, q, lo), h

                a = jnp.where(t < K, t, amax(jax.lax.fori_loop(0, 14, bis, (p, o))[0]))
            else:
                p = 0.9 * jax.nn.softmax(s, 0) + 0.1 / K
                a = jnp.zeros(R, jnp.int32)
                for k in range(K - 1):
                    u = u - p[k]
                    a += u > 0
            h = ks == a
            x = jnp.take_along_axis(m, a[None], 0)[0]
            r = x + z if W == "A" else (z < x) * 1.0
            return (n + h, s + h * (r * (0.1 / K) / p if W == "D" else r)), best - x.mean()

        return jax.lax.scan(step, (jnp.zeros((K, R)),) * 2, (jnp.arange(T), z, u))[1]

    f = jax.jit(sim)
    return lambda: np.asarray(f(jax.random.key(0))).sum()
