export default { build: { lib: { entry: 'name.js', formats: ['es'], fileName: 'name' } } };
