"""Many games stepped at once by the vector kernel."""

cimport cython
from cpython.buffer cimport PyBUF_RECORDS_RO, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, strchr

from ..._util.arguments cimport as_direction, as_seed, whole_number
from ..kernel.cpu cimport chosen_kernel
from ..kernel.kernel cimport BLOCK, Kernel, Lanes
from ..stream cimport DEALT, STRIDE, child_seed, counter_of, key_of
from .arrays cimport address, as_exponents

from collections import namedtuple

import numpy as np

from ...errors import BoardError, InputError
from .games import as_seeds

MAX_GAMES = 1 << 24

Step = namedtuple("Step", "boards rewards done legal", module="slide2048.core.batch")
Step.__doc__ = """What `Batch.step` returns: read-only arrays that the next step overwrites."""

cdef object ndarray = np.ndarray

# The arrays of `Lanes`: name, type and the shape of one lane's part. A pickle holds these.
cdef tuple FIELDS = (
    ("boards", np.uint8, (4, 4)),
    ("legal", np.bool_, (4,)),
    ("done", np.bool_, ()),
    ("rewards", np.int32, ()),
    ("scores", np.int32, ()),
    ("seeds", np.uint64, ()),
    ("moves", np.int32, ()),
    ("origins", np.uint32, ()),
    ("salts", np.uint32, ()),
    ("final_boards", np.uint8, (4, 4)),
    ("final_scores", np.int32, ()),
    ("final_moves", np.int32, ()),
    ("final_seeds", np.uint64, ()),
)


@cython.final
cdef class Batch:
    """Batch(n, seed=None, *, auto_reset=True)\n--\n
    `n` games, up to 2**24, played side by side on vector instructions.

    Each lane has its own seed, derived from `seed`. With `auto_reset`, a lane starts its next
    game as soon as one ends; without, it stays as it ended until `reset`.

    Boards are uint8 exponents: 0 for an empty cell, 1 for a 2, 2 for a 4. All arrays are
    read-only views that later steps overwrite, so copy what you want to keep.
    """

    cdef const Kernel *kernel
    cdef Lanes lanes
    cdef uint8_t *actions  # A checked copy, which no other thread can change during a step.
    cdef dict arrays  # Read-only views of the fields. They keep the memory alive.
    cdef object action_array, result
    cdef cython.pymutex lock

    def __cinit__(self, n, seed=None, *, auto_reset=True):
        cdef Py_ssize_t lane, count = whole_number("the number of games", n, 1, MAX_GAMES)
        cdef uint64_t parent = as_seed(seed)
        self.kernel = chosen_kernel()
        self.arrays = {name: allocate(count, dtype, shape) for name, dtype, shape in FIELDS}
        self.action_array = allocate(count, np.uint8, ())
        self.actions = address(self.action_array)
        self.result = Step(*[self.arrays[name].view() for name in Step._fields])
        self.lanes = Lanes(
            count=count,
            auto_reset=auto_reset,
            boards=self.field("boards"),
            legal=self.field("legal"),
            done=self.field("done"),
            rewards=<int32_t *>self.field("rewards"),
            scores=<int32_t *>self.field("scores"),
            seeds=<uint64_t *>self.field("seeds"),
            moves=<int32_t *>self.field("moves"),
            origins=<uint32_t *>self.field("origins"),
            salts=<uint32_t *>self.field("salts"),
            final_boards=self.field("final_boards"),
            final_scores=<int32_t *>self.field("final_scores"),
            final_moves=<int32_t *>self.field("final_moves"),
            final_seeds=<uint64_t *>self.field("final_seeds"),
        )
        with nogil:
            for lane in range(count):
                self.lanes.seeds[lane] = child_seed(parent, lane)
            self.kernel.start(self.lanes, NULL, count, self.lanes.seeds, NULL)

    cdef uint8_t *field(self, str name) except NULL:
        return address(self.arrays[name])

    def step(self, actions):
        """Play one direction in each lane. Return (boards, rewards, done, legal).

        `actions` is an array or list of n integers from 0 to 3. A move that is not legal changes
        nothing. Where `done`, the `final_` arrays hold the game that ended, and with
        auto-reset `boards` and `legal` show the next one.
        """
        if type(actions) is ndarray and self.step_array(actions):
            return self.result
        if not self.step_array(plain_actions(actions, self.lanes.count)):
            raise InputError("the actions changed while they were being read")
        return self.result

    cdef bint step_array(self, object actions) except -1:
        # Steps if the array is contiguous, native integers that are all directions.
        cdef Py_buffer view
        cdef bint good
        try:
            PyObject_GetBuffer(actions, &view, PyBUF_RECORDS_RO)
        except ValueError:  # Dates and the like have no buffer.
            return False
        good = (
            view.ndim == 1
            and view.shape[0] == self.lanes.count
            and view.strides[0] == view.itemsize != 0
            and <size_t>view.buf % view.itemsize == 0
            and strchr("bBhHiIlLqQ", view.format[0]) != NULL
        )
        if good:
            with nogil, self.lock:
                good = self.kernel.read_actions(
                    view.buf, view.itemsize, self.lanes.count, self.actions
                )
                if good:
                    self.kernel.step(self.lanes, self.actions)
        PyBuffer_Release(&view)
        return good

    def random_actions(self):
        """Return a legal move for each lane, each as likely as the others: a fresh int8 (n,).

        These are the moves of `simulate`'s random policy. A game's seed and move count decide
        them, so they change only when the game does. A game that is over gets any direction.
        """
        actions = np.empty(self.lanes.count, np.int8)
        cdef uint8_t *target = address(actions)
        with nogil, self.lock:
            self.kernel.random_actions(self.lanes, self.actions)
            memcpy(target, self.actions, self.lanes.count)
        return actions

    def reset(self, lanes=None, *, boards=None, seeds=None):
        """Start new games, with score 0, in the given lanes: indices, a bool mask or None for all.

        `boards` is one start for all of them, or one each, as exponents or Board objects; without
        it they are dealt. `seeds` has one seed each; without it, each lane takes the seed that
        auto-reset would have.
        """
        cdef Py_ssize_t count = self.lanes.count
        cdef const Py_ssize_t *chosen = NULL
        cdef const uint8_t *starts = NULL
        cdef const uint64_t *given = NULL
        if lanes is not None:
            lanes = lane_indices(lanes, count)
            chosen, count = <Py_ssize_t *>address(lanes), len(lanes)
        if boards is not None:
            boards = start_boards(boards, count)
            starts = address(boards)
        if seeds is not None:
            seeds = as_seeds(seeds)
            if len(seeds) != count:
                raise InputError(f"{count} lanes need {count} seeds, not {len(seeds)}")
            given = <uint64_t *>address(seeds)
        with nogil, self.lock:
            self.kernel.start(self.lanes, chosen, count, given, starts)

    def copy(self):
        """Return an independent batch that goes on exactly as this one would."""
        cdef Batch twin = Batch(self.lanes.count, 0)
        twin.__setstate__(self.__getstate__())
        return twin

    @property
    def boards(self):
        """Each lane's board: uint8 (n, 4, 4)."""
        return self.arrays["boards"].view()

    @property
    def legal(self):
        """Which directions change each board: bool (n, 4)."""
        return self.arrays["legal"].view()

    @property
    def scores(self):
        """The score of each lane's current game: int32 (n,)."""
        return self.arrays["scores"].view()

    @property
    def moves(self):
        """How many legal moves each lane's current game has had: int32 (n,)."""
        return self.arrays["moves"].view()

    @property
    def seeds(self):
        """The seed of each lane's current game, as `Game` takes it: uint64 (n,)."""
        return self.arrays["seeds"].view()

    @property
    def final_boards(self):
        """The last board of the game that last ended in each lane: uint8 (n, 4, 4)."""
        return self.arrays["final_boards"].view()

    @property
    def final_scores(self):
        """The score of the game that last ended in each lane: int32 (n,).

        Short games end first, so the mean of the first games to end is too low. To measure a
        policy, use `simulate(n, policy, batched=True)`, which plays each of its games out.
        """
        return self.arrays["final_scores"].view()

    @property
    def final_moves(self):
        """The length of the game that last ended in each lane: int32 (n,)."""
        return self.arrays["final_moves"].view()

    @property
    def final_seeds(self):
        """The seed of the game that last ended in each lane: uint64 (n,)."""
        return self.arrays["final_seeds"].view()

    def __len__(self):
        return self.lanes.count

    def __repr__(self):
        return f"<Batch of {self.lanes.count} games>"

    def __copy__(self):
        return self.copy()

    def __reduce__(self):
        from . import blank_batch

        return blank_batch, (self.lanes.count,), self.__getstate__()

    def __getstate__(self):
        with self.lock:
            state = {name: array.tobytes() for name, array in self.arrays.items()}
            return state | {"auto_reset": self.lanes.auto_reset}

    def __setstate__(self, dict state not None):
        cdef bytes data
        cdef bint auto_reset = state["auto_reset"]
        if "counters" in state:
            state = upgraded(state)
        fields = {name: bytes(state[name]) for name in self.arrays}
        if any([len(fields[name]) != array.nbytes for name, array in self.arrays.items()]):
            raise InputError(f"this is not the state of a batch of {self.lanes.count} games")
        as_exponents(np.frombuffer(fields["boards"], np.uint8).reshape(-1, 4, 4))
        with self.lock:
            self.lanes.auto_reset = auto_reset
            for name, data in fields.items():
                memcpy(self.field(name), <const char *>data, len(data))


cdef dict upgraded(dict state):
    # Version 0.1.0 pickled the counter of each game's next draw, from which its length follows.
    # It kept neither the length nor the seed of a game that had ended.
    seeds = np.frombuffer(state["seeds"], np.uint64)
    origins = np.array([counter_of(key_of(seed), DEALT) for seed in seeds.tolist()], np.uint32)
    strides = np.frombuffer(state["counters"], np.uint32) - origins
    return state | {
        "origins": origins,
        "moves": strides * np.uint32(pow(<object>STRIDE, -1, <object>1 << 32)),
        "final_moves": np.zeros_like(origins),
        "final_seeds": np.zeros_like(seeds),
    }


cdef object allocate(Py_ssize_t count, object dtype, tuple shape):
    # A zeroed array that Python can never write to, aligned and padded for the kernel.
    cdef Py_ssize_t size = np.empty(shape, dtype).nbytes
    memory = np.zeros((count + BLOCK) * size + BLOCK, np.uint8)
    cdef size_t first = (BLOCK - <size_t>address(memory) % BLOCK) % BLOCK
    view = memoryview(memory).toreadonly()[first:first + count * size]
    return np.frombuffer(view, dtype).reshape(count, *shape)


cdef object plain_actions(object actions, Py_ssize_t count):
    # Any other actions as a plain array, or the error that says what is wrong with them.
    if not isinstance(actions, (list, tuple)):
        actions = np.asarray(actions)
        if actions.dtype.kind not in "iuO":
            raise TypeError(f"actions must be integers, not {actions.dtype}")
        if actions.ndim != 1:
            raise InputError(f"actions must have shape ({count},), not {actions.shape}")
        if actions.dtype.kind != "O" and len(actions) == count:
            if actions.min() >= 0 and actions.max() < 4:
                return actions.astype(np.uint8)
        actions = actions.tolist()
    cdef tuple items = tuple(actions)
    if len(items) != count:
        raise InputError(f"{count} lanes need {count} actions, not {len(items)}")
    array = np.empty(count, np.uint8)
    cdef uint8_t *directions = address(array)
    cdef Py_ssize_t lane = 0
    try:
        for lane in range(count):
            directions[lane] = as_direction(items[lane])
    except InputError as error:
        raise InputError(f"lane {lane}: {error}") from None
    except TypeError as error:
        raise TypeError(f"lane {lane}: {error}") from None
    return array


cdef object lane_indices(object lanes, Py_ssize_t count):
    lanes = np.array(lanes, ndmin=1)
    if lanes.ndim != 1:
        raise InputError(f"lanes must be one-dimensional, not of shape {lanes.shape}")
    if lanes.dtype.kind == "b":
        if len(lanes) != count:
            raise InputError(f"a mask of lanes must have {count} entries, not {len(lanes)}")
        return np.ascontiguousarray(lanes.nonzero()[0])
    if lanes.size and lanes.dtype.kind not in "iu":
        raise TypeError(f"lanes must be integers or a bool mask, not {lanes.dtype}")
    outside = lanes[(lanes < 0) | (lanes >= count)]
    if outside.size:
        raise InputError(f"there is no lane {outside[0]}: they run from 0 to {count - 1}")
    return lanes.astype(np.intp)


cdef object start_boards(object boards, Py_ssize_t count):
    # A board for each lane, padded for the kernel. It is a copy, since the given boards may be the
    # very ones that are overwritten.
    boards = as_exponents(boards)
    if boards.shape not in ((4, 4), (count, 4, 4)):
        raise InputError(f"{count} lanes need one board or {count}, not shape {boards.shape}")
    starts = np.empty((count + BLOCK, 4, 4), np.uint8)
    starts[:count], starts[count:] = boards, 0
    cdef const uint8_t *cells = address(boards)
    cdef uint64_t[2] halves
    cdef Py_ssize_t i
    for i in range(<Py_ssize_t>boards.size // 16):
        memcpy(halves, cells + 16 * i, 16)
        if not halves[0] | halves[1]:
            raise BoardError(f"board {i} is empty: a game needs a tile to move")
    return starts
