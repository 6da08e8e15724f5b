import TestRunner from 'jest-runner';

/** Runs its suites one at a time, after the others: each starts a stack of its own. */
export default class SerialRunner extends TestRunner {
  isSerial = true;
}
