// Generous, because these tests share a small machine with real servers. Speed is the benchmark's job.
jest.setTimeout(120_000);
