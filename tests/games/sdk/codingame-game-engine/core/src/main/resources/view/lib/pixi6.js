window.PIXI = {};
