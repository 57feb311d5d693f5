const words = Array.from({ length: Number(process.argv[2]) }, (_, index) => `word ${index}`)
console.log(JSON.stringify({ length: words.join(' ').toUpperCase().length }))
