// What the recorder, and the scripts that it installs beside this one, may call.

const reel = {
  answerWith, builtIn, hashText, handleOf, elementOf, flatParent, takeCensus, stackAt, aimAt, focusedElement, finishAnimations, nextFrame, awaitsFrame, releaseFrameWaiters, nextIdle,
  tick, readPage, readRules, readTraits, looksBare, readSecrets, describeField, restoreStorage, adoptStyles, listProperties, unknownProperties,
  chooseHovers, chooseAnchors, chooseLayer, chooseScrollers, scrollWithin, matchStep, aimAtOffset, chooseOption, enterField,
  focusedHandle, rememberScroll, restoreScroll, wheelWasInVain,
  borrow, leave, readDevice, listRequests, isSettling,
};

Object.assign(globalThis, { reel });
startWatching();
