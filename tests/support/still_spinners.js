// Stops endless animations. Without a GPU, a spinner takes the processor from the work that it waits for.
addEventListener("animationstart", ({ target }) => {
  for (const animation of target.getAnimations({ subtree: true }))
    if (animation.effect.getTiming().iterations === Infinity) animation.pause();
});
