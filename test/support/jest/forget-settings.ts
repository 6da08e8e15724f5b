// A developer's shell may point at real data and a paid model.
for (const name of Object.keys(process.env)) {
  if (/^(MONGO_URL|REDIS_URL|NAMESPACE|ADMIN_TOKEN|DATA_DIR|HOST|PORT|OPENAI_.*|TALLYLINE_.*)$/.test(name)) {
    delete process.env[name];
  }
}
