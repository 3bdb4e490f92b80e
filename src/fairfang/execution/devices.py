"""One game's kernels in this process, each compiled when it is first needed."""

from collections.abc import Callable, Collection
from functools import cache, partial

from fairfang_kernels.engine.cpu import Device, Processor, begin_on_count
from fairfang_kernels.engine.gpu import Gpu
from fairfang_kernels.engine.inspector import Inspector
from fairfang_kernels.engine.learning.course import Course, Practise
from fairfang_kernels.engine.learning.curriculum import practice_for
from fairfang_kernels.engine.match import (
    Match,
    compiled,
    compiled_thinker,
    interpreted,
    plain_thinker,
)
from fairfang_kernels.play.playout import PLAIN, WITH_LEARNED, Kernel
from fairfang_kernels.play.seats import Chooser

from .progress import Progress


class Devices:
    """What can play one game. Each method gives something that suits the match it is shown."""

    def __init__(self, progress: Progress, in_python: bool = False, level: int = PLAIN) -> None:
        """`level` is the simplest kernel to compile, so that one can serve a whole run."""
        self.progress, self.in_python, self.level = progress, in_python, level
        self.gpu: Gpu | None = None
        self._processor: Processor | None = None
        self._inspector: Inspector | None = None
        self._practise: dict[bool, Practise] = {}  # by whether learners can adapt in it
        self._examiner: Kernel | None = None  # plays whole games, for training

    def kernel(self, match: Match) -> Kernel:
        """The function that plays batches of games: machine code, or plain Python."""
        if self.in_python:
            return interpreted(match.game, plain_thinker(match))

        def on_compile() -> None:
            begin_on_count()
            self._announcing(match)()

        return compiled(match, on_compile, self.level)

    def processor(self, match: Match) -> Processor:
        """The processor, with the last kernel again unless this match needs a fuller one."""
        if not self._processor or match.kernel_level & ~self.level:
            self._processor = Processor(self.kernel(match))
            self.level |= match.kernel_level
        return self._processor

    def start_gpu(self, match: Match, strategies: Collection[int]) -> Gpu:
        """Compile these strategies for the GPU, which is the `player` from then on."""
        announce = self._announcing(match, "the GPU")
        self.gpu = Gpu(match, strategies, self.processor(match), announce)
        return self.gpu

    def player(self, match: Match) -> Device:
        """The device that plays whole games: the GPU if one was started, or the processor."""
        return self.gpu or self.processor(match)

    def inspector(self, match: Match, traces: bool, plays_out: bool) -> Inspector:
        """The inspector, on the processor, ready to trace games or play out positions as asked."""
        if not self._inspector or match.kernel_level & ~self._inspector.level:
            announce = cache(self._announcing(match, "a closer look"))
            level = self._inspector.level if self._inspector else PLAIN
            self._inspector = Inspector(match, self.in_python, announce, level)
        self._inspector.ready(traces, plays_out)
        return self._inspector

    def course(self, match: Match, adapts: bool = False) -> Course:
        """A match's rules as a place for `learned` to train, which is always in machine code."""
        announce = self._announcing(match, "learning")
        if adapts not in self._practise:
            self._practise[adapts] = practice_for(match, announce, adapts)
        self._examiner = self._examiner or compiled(match, announce, self.level | WITH_LEARNED)
        return Course(match, self._examiner, self._practise[adapts])

    def thinker(self, match: Match) -> Chooser | None:
        """What picks an agent's moves in a game that is played in Python; None with no agent."""
        if self.in_python or not match.agents:
            return plain_thinker(match)
        return compiled_thinker(match, self._announcing(match))

    def _announcing(self, match: Match, purpose: str = "") -> Callable[[], object]:
        """A callback that tells the progress what is being compiled."""
        title = match.game.title
        purpose = purpose or ("search" if match.agents else "")
        return partial(self.progress.compiling, f"{title} for {purpose}" if purpose else title)
