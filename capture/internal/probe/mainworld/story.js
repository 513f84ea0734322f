// Asks Storybook's channel, which remembers the latest message of each kind, how the page's story has fared.

function readStory() {
  const channel = /** @type {{last(event: string): any[] | undefined} | undefined} */ (Reflect.get(globalThis, "__STORYBOOK_ADDONS_CHANNEL__"));
  const failures = {
    configError: "render", storyThrewException: "render", storyErrored: "render", storyMissing: "render",
    playFunctionThrewException: "play", unhandledErrorsWhilePlaying: "play",
  };
  for (const [event, phase] of Object.entries(failures)) {
    const said = channel?.last(event);
    if (!said) continue;
    const [error] = said.flat();
    const shown = document.getElementById("error-message")?.textContent;
    return { over: true, phase, error: String(error?.message || error?.title || shown || "Storybook has no such story") };
  }
  // Storybook says "rendered" once the play function has returned.
  return { over: Boolean(channel?.last("storyRendered") ?? channel?.last("storyFinished")) };
}
