const PRODUCTS = [];
for (let i = 0; i < 2000; i++) {
    PRODUCTS.push({id: i, brand: 'Brand ' + i % 23, colour: ['red', 'green', 'black', 'white'][i % 4], price: 5 + i * 37 % 400, stock: i % 9});
}
function counts(products, field) {
    const found = {};
    for (const product of products) found[product[field]] = (found[product[field]] ?? 0) + 1;
    return found;
}
function work() {
    let size = 0;
    for (let i = 0; i < 60; i++) {
        const hits = PRODUCTS.filter(product => product.stock > 0 && product.price <= 100 + i * 5 && (i % 2 === 0 || product.colour === 'green'));
        hits.sort((a, b) => a.price - b.price || a.id - b.id);
        const page = hits.slice(20, 40).map(product => ({id: product.id, label: product.brand + ' (' + product.colour + ')', price: product.price}));
        size += JSON.stringify({total: hits.length, brands: counts(hits, 'brand'), colours: counts(hits, 'colour'), items: page}).length;
    }
    return size;
}
