import { requireConsent } from './invocation.js';

const consentTo = (job: object) =>
  requireConsent({ tool: { entry: { revision: 'new' } }, call: { locale: 'en' }, job } as any);

test('an approved call runs only under the declaration that it was approved for', async () => {
  await expect(consentTo({ approved: true, revision: 'old' })).rejects.toMatchObject({
    code: 'changed_since_approval',
  });
  await expect(consentTo({ approved: true, revision: 'new' })).resolves.toBeUndefined();
  await expect(consentTo({ revision: 'old' })).resolves.toBeUndefined();
});
