import { homedir } from 'node:os';
import { readChoice } from './choice.js';

test.each<[string | true, object]>([
  [true, { repo: 'unsloth/Qwen3-4B-Instruct-2507-GGUF', wanted: 'Qwen3-4B-Instruct-2507-Q4_K_M.gguf' }],
  ['Qwen3-8B', { repo: 'Qwen/Qwen3-8B-GGUF', wanted: 'Qwen3-8B-Q4_K_M.gguf' }],
  ['owner/repo-GGUF', { repo: 'owner/repo-GGUF' }],
  ['owner/repo:Q8_0', { repo: 'owner/repo', wanted: 'Q8_0' }],
  ['owner/repo:small/m.gguf', { repo: 'owner/repo', wanted: 'small/m.gguf' }],
  ['https://huggingface.co/owner/repo/tree/main', { repo: 'owner/repo' }],
  ['https://huggingface.co/owner/repo/resolve/main/m.gguf?download=true', { repo: 'owner/repo', wanted: 'm.gguf' }],
  ['models/m.gguf', { path: '/here/models/m.gguf' }],
  ['~/我的 模型.GGUF', { path: `${homedir()}/我的 模型.GGUF` }],
])('%s', (choice, meant) => expect(readChoice(choice, '/here')).toEqual(meant));

test.each(['', 'llama', '../..', 'model.safetensors'])('%j is refused, with the names that work', (choice) => {
  expect(() => readChoice(choice, '/here')).toThrow(/owner\/repo.*qwen3-4b/);
});
