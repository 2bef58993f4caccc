// Stops the command line's calendar at the time that a test names. Its timers run as ever.
const now = Date.parse(process.env.TEST_NOW);
Date.now = () => now;
