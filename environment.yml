# conda env create -f environment.yml && conda activate linear-regression && course
name: linear-regression
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.11,<0.12
  - beautifulsoup4>=4.13
  - formulaic>=1.2,<1.3
  - ipython>=8.20
  - ipywidgets>=8.1.4,<9
  - jupyterlab>=4.4.9,<5
  - latex2mathml>=3.77,<4
  - lazy-loader>=0.4
  - matplotlib-base>=3.8.4,<4
  - mistune>=3,<4
  - narwhals>=2,<3
  - nbclient>=0.10
  - nbformat>=5.10,<6
  - nh3>=0.2.18
  - numpy>=2.0,<3
  - pandas>=2.2,<4
  - pillow>=10.2
  - psutil>=6
  - pygments>=2.17.2
  - scipy>=1.13
  - pip
  - pip:
      - python-calamine>=0.12,<0.13  # conda-forge's is too old
      - -e .
